"""Reads a club's standings: its members, by bullseyes, then hang jacks, then matches won."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.clubs.models import Club, ClubStanding
from games.clubs.play.counting import Period

_COLUMNS = ("user", "user__username", "played", "won", "bullseyes", "hang_jacks")
_ORDER = ("-bullseyes", "-hang_jacks", "-won", "played", "user_id")


class Line(NamedTuple):
    rank: int
    user_id: int
    name: str
    played: int
    won: int
    bullseyes: int
    hang_jacks: int

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.bullseyes, self.hang_jacks, self.won

    @property
    def medal(self) -> str:
        return {1: "gold", 2: "silver", 3: "bronze"}.get(self.rank, "") if self.bullseyes else ""


def lines(club: Club, period: Period, start: int = 0, stop: int | None = None) -> list[Line]:
    """Those who are level share a place. The database's own ranking would read every row."""
    rows = rows_of(club, period)
    found: list[Line] = []
    for rank, row in enumerate(
        rows.order_by(*_ORDER).values_list(*_COLUMNS)[start:stop], start + 1
    ):
        line = Line._make((rank, *row))
        if found and found[-1].merit == line.merit:
            line = line._replace(rank=found[-1].rank)
        elif start and not found:
            line = _ranked(line, rows)
        found.append(line)
    return found


def line_of(club: Club, period: Period, user_id: int) -> Line | None:
    rows = rows_of(club, period)
    found = rows.filter(user=user_id).values_list(*_COLUMNS).first()
    return _ranked(Line._make((0, *found)), rows) if found else None


def _ranked(own: Line, rows: QuerySet[ClubStanding]) -> Line:
    ahead = (
        Q(bullseyes__gt=own.bullseyes)
        | Q(bullseyes=own.bullseyes, hang_jacks__gt=own.hang_jacks)
        | Q(bullseyes=own.bullseyes, hang_jacks=own.hang_jacks, won__gt=own.won)
    )
    return own._replace(rank=1 + rows.filter(ahead).count())


def rows_of(club: Club, period: Period) -> QuerySet[ClubStanding]:
    return club.standings.filter(
        Exists(club.members.filter(user=OuterRef("user"))),
        span=period.span(timezone.now().date()),
        user__is_active=True,
        user__is_listed=True,
    )
