"""Who leads, from the stored results."""

from dataclasses import dataclass
from datetime import timedelta
from math import sqrt

from django.db.models import Count, Min, Q

from games.models import Category, Kind, Result

PROVISIONAL_BELOW = 10
"""Games that a player needs before their place means much."""

_Z = 1.96


@dataclass(frozen=True)
class Standing:
    rank: int
    user_id: int
    name: str
    played: int
    wins: int
    fastest: timedelta | None
    fewest_moves: int | None

    @property
    def win_percent(self) -> int:
        return round(100 * self.wins / self.played)

    @property
    def is_provisional(self) -> bool:
        return self.played < PROVISIONAL_BELOW


def proven_win_rate(wins: int, played: int) -> float:
    """The low end of Wilson's 95% interval, so that three lucky wins do not lead."""
    rate, spread = wins / played, _Z**2 / played
    margin = sqrt(spread * (rate * (1 - rate) + spread / 4))
    return round((rate + spread / 2 - margin) / (1 + spread), 9)


def standings(kind: Kind, preset: str | None = None) -> list[Standing]:
    """Everyone with a ranked result, best first. Equal records share a rank."""
    results = Result.objects.filter(kind=kind, ranked=True, user__is_active=True)
    if preset:
        results = results.filter(preset=preset)
    results = results.exclude(category=Category.DAILY)
    won = Q(won=True, assisted=False)
    totals = results.values_list("user", "user__username").annotate(
        played=Count("pk"),
        wins=Count("pk", filter=won),
        fastest=Min("duration", filter=won),
        fewest_moves=Min("moves", filter=won),
    )
    rated = [(proven_win_rate(row[3], row[2]), row) for row in totals]
    rated.sort(key=lambda each: (-each[0], each[1][1].lower()))
    ranks: dict[float, int] = {}
    return [
        Standing(ranks.setdefault(rate, place), *row) for place, (rate, row) in enumerate(rated, 1)
    ]
