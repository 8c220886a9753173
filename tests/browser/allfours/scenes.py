"""A table at its most crowded moments, each held still so that it can be measured."""

from dataclasses import replace
from unittest import mock

from games.allfours.display.board import game_board, render_board
from games.allfours.play.referee import REFEREE
from games.engine.allfours.game import carry_on, legal_moves, play
from games.engine.allfours.moves import parse_move
from games.engine.allfours.rules import Rules
from games.engine.allfours.state import Phase
from games.engine.cards import PACK

HANDS = {
    "south": "AS 2S KH QH 4C 5D",
    "east": "JS 3H 7C 8C 9D TD",
    "north": "4H 5H 9C TC 2D 3D",
    "west": "6H 7H JC QC 7D 8D",
}
SOUTH, EAST, NORTH, WEST = range(4)


def scenes_at(table):
    """Each board by name, for a table that was dealt `HANDS` and a kicked six of spades."""
    sitting = REFEREE.load(table.game)
    dealt = replace(sitting.play, score=(9, 13))
    begged = _after(dealt, "beg")
    hanged = _after(dealt, "stand AS JS 4H 6H")
    following = _after(carry_on(hanged), "KH")
    counted = following
    while counted.phase is not Phase.COUNT:
        moves = legal_moves(counted)
        counted = play(counted, counted.turn, moves[0]) if moves else carry_on(counted)
    seen = {
        "deciding": (dealt, SOUTH),
        "waiting to look": (begged, NORTH),
        "fatal gift": (replace(begged, score=(13, 9)), WEST),
        "hang jack": (hanged, SOUTH),
        "following": (_after(following, "3H"), NORTH),
        "count": (carry_on(carry_on(carry_on(replace(counted, score=(1, 2))))), SOUTH),
        "watching": (following, None),
    }
    spare = [card for card in PACK if card not in (*following.trick.cards, *dealt.kicks)]
    for cards in (9, 12, 21):
        hands = (tuple(spare[::2][:cards]),) * 4
        kicks = (*spare[1::2][: cards // 3 - 2], *dealt.kicks)
        seen[f"{cards} cards"] = replace(following, hands=hands, kicks=kicks), EAST

    def draw(state, seat):
        return render_board(game_board(table, table.game, replace(sitting, play=state), seat))

    boards = {name: draw(*scene) for name, scene in seen.items()}
    with mock.patch.object(Rules, "seats", (SOUTH, EAST)):
        return boards | {"two players": draw(*seen["21 cards"])}


def show(page, board):
    page.evaluate("(html) => { document.getElementById('board').outerHTML = html; }", board)


def _after(state, moves):
    for move in moves.split():
        state = play(state, state.turn, parse_move(move))
    return state
