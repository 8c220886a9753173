"""Reads a club's standings: its members, by bullseyes, then hang jacks, then matches won."""

from typing import NamedTuple

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import Rank
from django.utils import timezone

from games.clubs.models import Club, ClubStanding
from games.clubs.play.counting import Period

_COLUMNS = ("user", "user__username", "played", "won", "bullseyes", "hang_jacks")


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


def lines(club: Club, period: Period, start: int = 0, stop: int | None = None) -> list[Line]:
    """Those who are level share a place."""
    place = Window(Rank(), order_by=("-bullseyes", "-hang_jacks", "-won"))
    ranked = rows_of(club, period).annotate(place=place).order_by("place", "played", "user_id")
    return list(map(Line._make, ranked.values_list("place", *_COLUMNS)[start:stop]))


def line_of(club: Club, period: Period, user_id: int) -> Line | None:
    rows = rows_of(club, period)
    found = rows.filter(user=user_id).values_list(*_COLUMNS).first()
    if found is None:
        return None
    own = Line._make((0, *found))
    ahead = (
        Q(bullseyes__gt=own.bullseyes)
        | Q(bullseyes=own.bullseyes, hang_jacks__gt=own.hang_jacks)
        | Q(bullseyes=own.bullseyes, hang_jacks=own.hang_jacks, won__gt=own.won)
    )
    return own._replace(rank=1 + rows.filter(ahead).count())


def rows_of(club: Club, period: Period) -> QuerySet[ClubStanding]:
    return club.standings.filter(
        span=period.span(timezone.now().date()),
        user__in=club.members.values("user"),
        user__is_active=True,
        user__is_listed=True,
    )
