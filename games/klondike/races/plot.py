"""Lays out the plot of cards home against time, for an SVG of 360 by 200."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from games.klondike.races.places import Climb

LEFT, RIGHT, TOP, BOTTOM = 26, 344, 12, 176
MOST_TICKS = 5
_SECONDS_A_TICK = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900)


class Curve(NamedTuple):
    lane: int
    path: str
    x: int
    y: int
    place: int


class Plot(NamedTuple):
    curves: Sequence[Curve]
    """The winner's is last, so that it is drawn on top."""
    levels: Sequence[tuple[int, int]]
    ticks: Sequence[tuple[int, timedelta]]


def laid_out(climbs: Sequence[Climb], ends: Sequence[float], places: Sequence[int]) -> Plot:
    """It ends soon after the last gain, or one who sat out the time would squeeze the rest."""
    last_change = max((climb[-1][0] for climb in climbs if climb), default=0)
    span = max(1.0, min(max(ends), 1.1 * last_change))
    tick = next((each for each in _SECONDS_A_TICK if span <= each * MOST_TICKS), ceil(span))

    def x(seconds: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * min(1, seconds / span))

    def y(home: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * home / 52)

    curves = []
    for lane, (climb, end, place) in enumerate(zip(climbs, ends, places, strict=True)):
        # One corner for each column of the picture, however long the game.
        corners = {x(seconds): y(home) for seconds, home in climb}
        steps = "".join(f"H{across}V{up}" for across, up in corners.items())
        height = y(climb[-1][1] if climb else 0)
        curves.append(Curve(lane, f"M{LEFT} {BOTTOM}{steps}H{x(end)}", x(end), height, place))
    return Plot(
        sorted(curves, key=lambda curve: -curve.place),
        [(y(home), home) for home in range(0, 53, 13)],
        [(x(seconds), timedelta(seconds=seconds)) for seconds in range(0, int(span) + 1, tick)],
    )
