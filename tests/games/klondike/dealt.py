"""A deal whose cards can all go straight home.

column  1   2   3   4   5   6   7      stock: the eights, then the nines, and so on
top     AS  AH  AD  2C  3C  4D  6H
"""

from unittest import mock

from games.engine.cards import PACK
from games.engine.klondike.moves import parse_move
from games.engine.klondike.rules import parse_rules
from games.klondike.play import dealing, moving
from games.klondike.play.referee import REFEREE
from tests.games.engine.positions import laid_out

_RISING = sorted(PACK, key=lambda card: (card.rank, "SHCD".index(card.suit)))
_COLUMNS = [_RISING[n * (n - 1) // 2 : n * (n + 1) // 2][::-1] for n in range(1, 8)]

EASY_PACK = (*(card for column in _COLUMNS for card in column), *_RISING[28:])
CLEAR_COLUMNS = " ".join(f"{card}>F" for card in _RISING[:28])


def easy_game(player, rules="relaxed-1", pack=EASY_PACK):
    """Dealt as if by chance, so it is ranked."""
    with mock.patch("games.klondike.play.dealing.shuffled_pack", return_value=pack):
        return dealing.deal(player, parse_rules(rules))


def game_at(player, position):
    game = easy_game(player, position.rules.preset)
    game.snapshot = REFEREE.dump(position)
    game.save()
    return game


def endgame():
    """One pass, four cards to go. The second draw buries the ten, and loses."""
    return laid_out("KS", stock="TS JS QS", home="9S KH KD KC", rules="classic-1")


def lost_endgame():
    return laid_out("KS", stock="QS", waste="TS JS", home="9S KH KD KC", rules="classic-1")


def make_moves(player, game, moves, auto_play=False):
    for move in moves.split():
        moving.move(player, game, game.version, parse_move(move), auto_play)
    return game


def won_game(player, rules="relaxed-1"):
    return make_moves(player, easy_game(player, rules), "AS>F", auto_play=True)
