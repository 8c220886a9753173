"""A group's table, an event's final order, and the prize for hang jacks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import zip_longest

from games.engine.competitions.results import Result

POINTS_FOR_A_WIN = 2
POINTS_FOR_A_DRAW = 1


class TieBreak(StrEnum):
    """What orders entries that are level on points, in the order in which they are tried."""

    HEAD_TO_HEAD = "head_to_head"
    BULLSEYE_DIFFERENCE = "bullseye_difference"
    HANG_JACKS = "hang_jacks"
    SEEDING = "seeding"


@dataclass(frozen=True)
class Row:
    """`decided_by` is the tie-break that parted it from the last entry still level with it."""

    entry: int
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    bullseyes_for: int = 0
    bullseyes_against: int = 0
    hang_jacks: int = 0
    decided_by: TieBreak | None = None

    @property
    def bullseye_difference(self) -> int:
        return self.bullseyes_for - self.bullseyes_against


def group_table(seeds: Sequence[int], results: Iterable[Result]) -> list[Row]:
    """The group, best first: by points, and then by each `TieBreak` in turn.

    Head to head is the points won among all who are level on points. It is counted once: any
    whom it leaves level go on to bullseye difference.

    >>> from games.engine.competitions.results import How
    >>> draw = Result((1, 2), (4, 4), (0, 3), None, How.PLAYED)
    >>> [(row.entry, row.points, row.decided_by.name) for row in group_table([1, 2], [draw])]
    [(2, 1, 'HANG_JACKS'), (1, 1, 'HANG_JACKS')]
    """
    results = list(results)
    rows = [_row(entry, results) for entry in seeds]
    merit = {}
    for rank, row in enumerate(rows):
        level = {other.entry for other in rows if other.points == row.points}
        among_them = [result for result in results if level.issuperset(result.sides)]
        head_to_head = _row(row.entry, among_them).points
        merit[row] = (row.points, head_to_head, row.bullseye_difference, row.hang_jacks, -rank)
    return [
        replace(row, decided_by=_decided_by(merit[row], list(merit.values())))
        for row in sorted(rows, key=lambda row: merit[row], reverse=True)
    ]


def _row(entry: int, results: Iterable[Result]) -> Row:
    own = [(result, result.sides.index(entry)) for result in results if entry in result.sides]
    won = sum(result.winner == entry for result, _ in own)
    drawn = sum(result.is_draw for result, _ in own)
    return Row(
        entry,
        played=len(own),
        won=won,
        drawn=drawn,
        lost=len(own) - won - drawn,
        points=POINTS_FOR_A_WIN * won + POINTS_FOR_A_DRAW * drawn,
        bullseyes_for=sum(result.bullseyes[side] for result, side in own),
        bullseyes_against=sum(result.bullseyes[1 - side] for result, side in own),
        hang_jacks=sum(result.hang_jacks[side] for result, side in own),
    )


def _decided_by(merit: tuple[int, ...], merits: Sequence[tuple[int, ...]]) -> TieBreak | None:
    needed = None
    for tried, tie_break in enumerate(TieBreak, start=1):
        if sum(other[:tried] == merit[:tried] for other in merits) > 1:
            needed = tie_break
    return needed


def overall(
    group_tables: Sequence[Sequence[Row]], knockout_places: Sequence[tuple[int, int]]
) -> list[tuple[int, int]]:
    """Each (entry, place) when the event is over: the knockout's places, then everyone else.

    Groups differ in size and strength, so the same position in different groups shares a place.
    As in a knockout, nobody is first who has lost every match, as when nobody came.

    >>> overall([[Row(1), Row(4)], [Row(2), Row(3)]], [(2, 1), (1, 2)])
    [(2, 1), (1, 2), (4, 3), (3, 3)]
    """
    order = list(knockout_places)
    went_through = {entry for entry, _ in order}
    for rows in zip_longest(*group_tables):
        place = len(order) + 1
        for row in filter(None, rows):
            if row.entry not in went_through:
                has_only_lost = row.lost and not row.points
                order.append((row.entry, max(place, 2) if has_only_lost else place))
    return sorted(order, key=lambda each: each[1])


def most_hang_jacks(results: Iterable[Result]) -> tuple[list[int], int]:
    """The entries that share the prize, and how many jacks each hung. None hung, no prize."""
    hung: Counter[int] = Counter()
    for result in results:
        for entry, count in zip(result.sides, result.hang_jacks, strict=True):
            if entry is not None and count:
                hung[entry] += count
    most = max(hung.values(), default=0)
    return sorted(entry for entry, count in hung.items() if count == most), most
