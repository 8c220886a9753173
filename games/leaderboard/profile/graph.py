"""Lays out a graph of one figure, game by game. Distances are percentages, from the top left."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.leaderboard.models import Rating
from games.leaderboard.rating import pools

GAMES = 200

_STEPS = (10, 25, 50, 100, 200, 500)
_MOST_STEPS = 4


class Graph(NamedTuple):
    points: str
    """For an SVG polyline."""
    end: str
    """How far down the last point is."""
    levels: Sequence[tuple[int, str]]
    """Each grid line's value, and how far down it is."""
    games: int
    first: int
    last: int
    lowest: int
    highest: int
    since: datetime
    until: datetime


def graph_of(user_id: int, pool: str = pools.ALL_FOURS) -> Graph | None:
    """The latest games, evenly spaced, beginning with the rating that the first was played at."""
    latest = Rating.objects.filter(entrant=user_id, pool=pool).order_by("-pk")
    games = list(latest.values_list("mu", "change", "ended_at")[:GAMES])[::-1]
    if not games:
        return None
    (mu, change, since), until = games[0], games[-1][2]
    ratings = [round(mu) - change, *(round(game[0]) for game in games)]
    return laid_out(ratings, _STEPS, len(games), since, until)


def laid_out(
    values: Sequence[int], steps: Sequence[int], games: int, since: datetime, until: datetime
) -> Graph:
    """Two or more values. The grid takes the first of `steps` that needs only a few lines."""
    lowest, highest, gaps = min(values), max(values), len(values) - 1
    widest = steps[-1] * -(-(highest - lowest) // (steps[-1] * _MOST_STEPS))
    step = next((s for s in steps if highest - lowest <= s * _MOST_STEPS), widest)
    floor = lowest // step * step
    ceiling = -(-highest // step) * step
    if floor == ceiling:  # A flat line needs room too, but 100% has none above it.
        floor, ceiling = (floor - step, ceiling) if floor else (0, step)

    def down(value: int) -> str:
        return f"{100 * (ceiling - value) / (ceiling - floor):.1f}"

    return Graph(
        " ".join(f"{100 * n / gaps:.1f},{down(each)}" for n, each in enumerate(values)),
        down(values[-1]),
        [(level, down(level)) for level in range(floor, ceiling + 1, step)],
        games,
        values[0],
        values[-1],
        lowest,
        highest,
        since,
        until,
    )
