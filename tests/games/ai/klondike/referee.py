"""Checks on the solver that rest on the engine alone."""

import json
from dataclasses import replace
from itertools import count, product
from pathlib import Path
from random import Random

from games.engine.cards import PACK
from games.engine.klondike.play import advance, builds_on, legal_moves
from games.engine.klondike.position import SUITS, Column, Position, lay_out
from games.engine.klondike.record import Record
from games.engine.klondike.rules import CHOICES, Rules

EVERY_RULES = [Rules(*options) for options in product(*CHOICES.values())]
VERDICTS = Path(__file__).parents[3] / "cases" / "klondike-verdicts.jsonl"


def known_verdicts():
    """The name, rules, position and verdict of each case that other solvers have decided."""
    for case in map(json.loads, VERDICTS.read_text().splitlines()):
        game = Record.parse(case).replay()
        yield case["id"], game.rules, game.position, case["expect"]["verdict"]


def pack(seed):
    return tuple(Random(seed).sample(PACK, len(PACK)))


def deal(seed):
    return lay_out(pack(seed))


def ticking():
    """A clock that gains a second each time it is read, so that a budget counts work."""
    return count().__next__


def wins(rules, position, moves):
    for move in moves:
        position, _ = advance(rules, position, move)
    return position.is_won


def can_be_won(rules, start, most):
    """Try every legal move. None if that takes more than `most` positions."""

    def essence(position):
        return replace(
            position,
            columns=tuple(sorted(position.columns)),
            recycles=position.recycles if rules.passes else 0,
        )

    waiting, seen = [start], {essence(start)}
    while waiting:
        position = waiting.pop()
        if position.is_won:
            return True
        if len(seen) > most:
            return None
        after = (essence(advance(rules, position, m)[0]) for m in legal_moves(rules, position))
        new = [each for each in dict.fromkeys(after) if each not in seen]
        seen.update(new)
        waiting += sorted(new, key=lambda each: each.cards_home)
    return False


def late_position(rules, chance):
    """The last few cards, in few columns: spread out, nearly every ending would be won."""
    heights = tuple(chance.randint(7, 11) for _ in SUITS)
    cards = [card for card in PACK if card.rank > heights[SUITS.index(card.suit)]]
    chance.shuffle(cards)
    talon = [cards.pop() for _ in range(chance.randint(0, len(cards) // 2))]
    columns = []
    for left in range(chance.randint(1, 3), 0, -1):
        if cards:
            columns.append(_column(cards, -(-len(cards) // left), chance))
    drawn = chance.randint(0, len(talon))
    return Position(
        columns=(*columns, *[Column((), ())] * (7 - len(columns))),
        stock=tuple(talon[drawn:]),
        waste=tuple(talon[:drawn]),
        foundations=heights,
        recycles=chance.randrange(rules.passes or 1),
    )


def late_position_of_a_deal(rules, chance):
    """One whose columns are no deeper than a deal makes them."""
    while True:
        position = late_position(rules, chance)
        if all(len(column.down) <= 6 for column in position.columns):
            return position


def _column(cards, size, chance):
    up = [cards.pop()]
    while len(up) < size and chance.random() < 0.5:
        if card := next((card for card in cards if builds_on(card, up[-1])), None):
            cards.remove(card)
            up.append(card)
    return Column(tuple(cards.pop() for _ in range(size - len(up))), tuple(up))
