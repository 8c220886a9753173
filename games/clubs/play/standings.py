"""Reads a club's standings: its members, by bullseyes, then hang jacks, then matches won."""

from typing import NamedTuple

from django.db.models import Window
from django.db.models.functions import Rank
from django.utils import timezone

from games.clubs.models import Club
from games.clubs.play.counting import Period


class Line(NamedTuple):
    rank: int
    user_id: int
    name: str
    played: int
    won: int
    bullseyes: int
    hang_jacks: int

    @property
    def medal(self) -> str:
        return {1: "gold", 2: "silver", 3: "bronze"}.get(self.rank, "") if self.bullseyes else ""


def lines(club: Club, period: Period) -> list[Line]:
    """Those who are level share a place."""
    rows = club.standings.filter(
        span=period.span(timezone.now().date()),
        user__in=club.members.values("user"),
        user__is_active=True,
        user__is_listed=True,
    )
    place = Window(Rank(), order_by=("-bullseyes", "-hang_jacks", "-won"))
    ranked = rows.annotate(place=place).order_by("place", "played", "user__name_key")
    return list(
        map(Line._make, ranked.values_list("place", "user", "user__username", *Line._fields[3:]))
    )
