"""The free hint: useful moves, found from the cards that the player has seen.

A move is useful if it turns a card up, plays the waste or gets a new card to a foundation, or
if it is the first of a few that do. Each of those gains is for good, and each hint brings the
best one nearer, so following hints never goes in a circle.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from games.engine.cards import PACK, Card, Rank
from games.engine.klondike.moves import Action, Move, Pile, Transfer
from games.engine.klondike.play import Step, advance, builds_on, legal_moves
from games.engine.klondike.position import Column, Position
from games.engine.klondike.recall import Recall

MOST_TO_PREPARE = 2
"""How many moves that gain nothing themselves may lead up to one that does."""

_FACE_DOWN = PACK[0]
"""Stands for any face-down card. The search stops at turning one up, so it is never played."""


class Gain(IntEnum):
    """The best first."""

    LOW_CARD_HOME = auto()
    TURN_UP = auto()
    WASTE_HOME = auto()
    WASTE_BUILT = auto()
    CARD_HOME = auto()


class Hint(NamedTuple):
    move: Move
    leads_to: Transfer | None = None
    """If the move only prepares for another, that one."""


Line = tuple[Transfer, ...]


def hints(known: Recall) -> list[Hint]:
    """The useful moves, best first."""
    if known.sight.is_over:
        return []
    start = _position(known)
    lines: dict[Position, Line] = {start: ()}
    best: dict[tuple[Card, bool], tuple[tuple[int, ...], Line]] = {}
    for position in (queue := [start]):
        for move, after, step in _transfers(known, position):
            line = (*lines[position], move)
            if gain := _gain(known, start, move, step):
                hidden = len(position.columns[int(step.source) - 1].down) if step.turned_up else 0
                found = ((gain, -hidden, len(line)), line)
                goal = (move.card, move.to is Pile.FOUNDATION)
                best[goal] = min(best.get(goal, found), found, key=lambda each: each[0])
            elif len(line) <= MOST_TO_PREPARE and after not in lines:
                lines[after] = line
                queue.append(after)

    useful: dict[Move, Hint] = {}
    for _, line in sorted(best.values(), key=lambda each: each[0]):
        useful.setdefault(line[0], Hint(line[0], line[-1] if len(line) > 1 else None))
    if any(card is None or _has_a_place(card, queue) for card in _within_reach(known)):
        turn = Action.DRAW if known.sight.stock else Action.RECYCLE
        useful[turn] = Hint(turn)
    return list(useful.values()) or _putting_back(known)


def _position(known: Recall) -> Position:
    sight = known.sight
    return Position(
        columns=tuple(Column((_FACE_DOWN,) * down, up) for down, up in sight.columns),
        stock=(),
        waste=sight.waste_shown[-1:],
        foundations=tuple(map(len, sight.foundations)),
    )


def _transfers(known: Recall, position: Position) -> Iterator[tuple[Transfer, Position, Step]]:
    """All but the moves of a king from one otherwise empty column to another."""
    heads = {up[0] for down, up in position.columns if up and not down}
    for move in legal_moves(known.sight.rules, position):
        if isinstance(move, Transfer):
            is_settled = move.card.rank is Rank.KING and move.card in heads
            if move.to is Pile.FOUNDATION or not is_settled:
                yield move, *advance(known.sight.rules, position, move)


def _gain(known: Recall, start: Position, move: Transfer, step: Step) -> Gain | None:
    card, goes_home = move.card, move.to is Pile.FOUNDATION
    is_new = goes_home and card.rank > start.height(card.suit) and card not in known.taken_back
    if is_new and card.rank <= Rank.TWO:
        return Gain.LOW_CARD_HOME
    if step.turned_up:
        return Gain.TURN_UP
    if step.source is Pile.WASTE:
        return Gain.WASTE_HOME if goes_home else Gain.WASTE_BUILT
    return Gain.CARD_HOME if is_new else None


def _within_reach(known: Recall) -> list[Card | None]:
    """The other cards that drawing alone can bring to the top of the waste."""
    sight, size = known.sight, len(known.talon)
    starts = [sight.waste] if sight.passes_left == 0 else [sight.waste, 0]
    packet = sight.rules.draw
    tops = {min(n + packet, size) for start in starts for n in range(start, size, packet)}
    return [known.talon[top - 1] for top in tops - {sight.waste}]


def _has_a_place(card: Card, positions: list[Position]) -> bool:
    return any(
        position.height(card.suit) + 1 == card.rank
        or any(
            builds_on(card, up[-1]) if up else card.rank is Rank.KING for _, up in position.columns
        )
        for position in positions
    )


def _putting_back(known: Recall) -> list[Hint]:
    """With nothing else to do, the cards that were taken back can return."""
    moves = [move for move in known.sight.legal if isinstance(move, Transfer)]
    return [Hint(move) for move in moves if move.to is Pile.FOUNDATION]
