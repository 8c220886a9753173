"""Lays out a rating graph. Distances are percentages, from the top left."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.leaderboard.models import Rating

GAMES = 200

_STEPS = (10, 25, 50, 100, 200, 500)
_MOST_STEPS = 4


class Graph(NamedTuple):
    points: str
    """For an SVG polyline."""
    end: str
    """How far down the last point is."""
    levels: Sequence[tuple[int, str]]
    """Each grid line's rating, and how far down it is."""
    games: int
    first: int
    last: int
    lowest: int
    highest: int
    since: datetime
    until: datetime


def graph_of(user_id: int) -> Graph | None:
    """The latest games, evenly spaced, beginning with the rating that the first was played at."""
    latest = Rating.objects.filter(entrant=user_id).order_by("-pk")
    games = list(latest.values_list("mu", "change", "ended_at")[:GAMES])[::-1]
    if not games:
        return None
    (mu, change, since), until = games[0], games[-1][2]
    ratings = [round(mu) - change, *(round(game[0]) for game in games)]
    lowest, highest = min(ratings), max(ratings)
    step = next((s for s in _STEPS if highest - lowest <= s * _MOST_STEPS), _STEPS[-1])
    floor = lowest // step * step
    ceiling = max(-(-highest // step) * step, floor + step)

    def down(rating: int) -> str:
        return f"{100 * (ceiling - rating) / (ceiling - floor):.1f}"

    return Graph(
        " ".join(f"{100 * n / len(games):.1f},{down(each)}" for n, each in enumerate(ratings)),
        down(ratings[-1]),
        [(level, down(level)) for level in range(floor, ceiling + 1, step)],
        len(games),
        ratings[0],
        ratings[-1],
        lowest,
        highest,
        since,
        until,
    )
