"""Finds where a line of play lost the game, by asking about as few positions as it can.

Positions are numbered from 0, the deal. Along one line those that can be won all come
before those that cannot, so this is a bisection, with a stretch that may stay unknown.
"""

from collections.abc import Mapping
from math import log2
from typing import NamedTuple

from games.ai.klondike.solver import Verdict

MOST_UNKNOWN = 8
"""Each costs the solver its whole budget, so after this many the range stands as it is."""

Verdicts = Mapping[int, Verdict]


class TurningPoint(NamedTuple):
    last_winnable: int | None
    first_lost: int | None
    is_final: bool
    percent_done: int


def turning_point(verdicts: Verdicts, count: int) -> TurningPoint:
    low, high = _bounds(verdicts, count)
    is_final = next_to_ask(verdicts, count) is None
    left = log2(sum(end - start for start, end in _gaps(verdicts, count)) or 1) / log2(count + 1)
    return TurningPoint(
        last_winnable=low if low >= 0 else None,
        first_lost=high if high < count else None,
        is_final=is_final,
        percent_done=100 if is_final else max(5, min(95, round(100 * (1 - left)))),
    )


def next_to_ask(verdicts: Verdicts, count: int) -> int | None:
    low, high = _bounds(verdicts, count)
    # The ends settle the two commonest stories: it could still be won, or it never could.
    for end in (count - 1, 0):
        if low < end < high and end not in verdicts:
            return end
    if sum(low < index < high for index in verdicts) >= MOST_UNKNOWN:
        return None
    start, end = max(_gaps(verdicts, count), key=lambda gap: gap[1] - gap[0])
    return (start + end) // 2 if end - start > 1 else None


def _bounds(verdicts: Verdicts, count: int) -> tuple[int, int]:
    low = max((n for n, verdict in verdicts.items() if verdict is Verdict.WINNABLE), default=-1)
    lost = (n for n, verdict in verdicts.items() if verdict is Verdict.UNWINNABLE)
    return low, min(lost, default=count)


def _gaps(verdicts: Verdicts, count: int) -> list[tuple[int, int]]:
    """The stretches still worth asking about: one on each side of whatever is unknown."""
    low, high = _bounds(verdicts, count)
    unknown = sorted(index for index in verdicts if low < index < high)
    return [(low, unknown[0]), (unknown[-1], high)] if unknown else [(low, high)]
