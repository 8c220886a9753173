"""Builds positions from text, so that a test can show the cards it is about."""

from dataclasses import replace
from itertools import zip_longest

import pytest

from games.engine.allfours import game as allfours
from games.engine.allfours import moves as allfours_moves
from games.engine.allfours import rules as allfours_rules
from games.engine.allfours.state import AllFours
from games.engine.cards import PACK, Card, Cards, check_pack, parse_card
from games.engine.illegal import IllegalMove
from games.engine.klondike import moves as klondike_moves
from games.engine.klondike import rules as klondike_rules
from games.engine.klondike.game import Klondike
from games.engine.klondike.position import SUITS, Column, Position

# In order of play. South and north are team 0.
SOUTH, EAST, NORTH, WEST = 0, 1, 2, 3


def cards(text: str) -> Cards:
    return tuple(parse_card(word) for word in text.split())


def laid_out(
    *columns: str, stock="", waste="", home="", rules: object = "classic-1", standard=0, recycles=0
) -> Klondike:
    """A game of Klondike with only the cards named. Columns left out are empty.

    In a column, face-down cards come before a bar. `home` names each foundation's top card.

    >>> laid_out("9C 2D | 8H 7S", home="3S").position.columns[0]
    Column(down=(9C, 2D), up=(8H, 7S))
    """
    parts = [text.rpartition("|") for text in (*columns, *[""] * (7 - len(columns)))]
    heights = {card.suit: int(card.rank) for card in cards(home)}
    position = Position(
        columns=tuple(Column(cards(down), cards(up)) for down, _, up in parts),
        stock=cards(stock),
        waste=cards(waste),
        foundations=tuple(heights.get(suit, 0) for suit in SUITS),
        recycles=recycles,
    )
    named = klondike_cards(position)
    assert len(set(named)) == len(named), "a card is in two places"
    return Klondike(klondike_rules.parse_rules(rules), position, standard)


def klondike_cards(position: Position) -> list[Card]:
    return [
        *(card for down, up in position.columns for card in down + up),
        *(card for suit in SUITS for card in position.foundation(suit)),
        *position.stock,
        *position.waste,
    ]


def stacked(kick: str, south="", east="", north="", west="", players=4) -> Cards:
    """The pack from which west deals these hands and kicks, with any other cards in the gaps.

    A hand's cards after the 6th, and the kicks after the first, come if the pack is run.
    With two players, east deals to south.
    """
    hands = [cards(hand) for hand in (south, east, north, west)[:players]]
    kicks = cards(kick)
    named = {*kicks, *(card for hand in hands for card in hand)}
    spare = (card for card in PACK if card not in named)

    def take(wanted: Cards, count: int) -> list[Card]:
        return [card or next(spare) for card, _ in zip_longest(wanted, range(count))]

    def three_each(start: int) -> list[Card]:
        return [card for hand in hands for card in take(hand[start : start + 3], 3)]

    pack = [*three_each(0), *three_each(3), *take(kicks[:1], 1)]
    runs = (len(PACK) - len(pack)) // (3 * players + 1)
    for run in range(1, runs + 1):
        pack += [*three_each(3 + 3 * run), *take(kicks[run : run + 1], 1)]
    pack += take(kicks[runs + 1 :], len(PACK) - len(pack))
    check_pack(pack)
    return tuple(pack)


def with_one_suit_kicked(pack: Cards, times: int) -> Cards:
    """A pack for two, changed so that its first kicks are all of one suit."""
    places = [*range(12, 48, 7), *range(48, 52)][:times]
    kicks = [card for card in pack if card.suit is pack[0].suit][:times]
    changed = [card for card in pack if card not in kicks]
    for place, kick in zip(places, kicks, strict=True):
        changed.insert(place, kick)
    return tuple(changed)


def dealt(kick: str, score=(0, 0), rules: object = "classic", players=4, **hands: str) -> AllFours:
    """A game of All Fours that the last seat has just dealt, so south may beg, and then leads."""
    chosen = replace(allfours_rules.parse_rules(rules), players=players)
    game = AllFours(chosen, chosen.seats[-1], score)
    return allfours.deal(game, stacked(kick, players=players, **hands))


def after(game, moves: str):
    """Either game after these moves, each made by whoever's turn it is."""
    for text in moves.split():
        if isinstance(game, Klondike):
            game = game.play(klondike_moves.parse_move(text))
        else:
            game = allfours.play(game, game.turn, allfours_moves.parse_move(text))
            while game.phase in allfours.STEPS:
                game = allfours.carry_on(game)
    return game


def refusal(game, move: str) -> str:
    """The words in which either game refuses this move."""
    with pytest.raises(IllegalMove) as refused:
        after(game, move)
    return str(refused.value)


def legal(game) -> set[str]:
    moves = game.legal_moves() if isinstance(game, Klondike) else allfours.legal_moves(game)
    return {str(move) for move in moves}
