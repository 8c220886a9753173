"""Reads results, each with all that the boards need to know of it."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery

from games.engine.fields import Json
from games.models import Result


class Fact(NamedTuple):
    id: int
    user_id: int
    entrant: int | None
    kind: str
    preset: str
    category: str
    day: date | None
    ranked: bool
    assisted: bool
    won: bool
    moves: int | None
    duration: timedelta
    details: Json
    ended_at: datetime
    partner_id: int | None
    partner_won: bool | None
    mu: float | None
    change: int | None
    rated_games: int | None

    @property
    def is_clean_win(self) -> bool:
        return self.won and not self.assisted

    @property
    def was_played_as_a_guest(self) -> bool:
        """And handed over to this account afterwards."""
        return self.entrant not in (None, self.user_id)

    @property
    def seconds(self) -> int:
        return int(self.duration.total_seconds())


def facts_of(results: QuerySet[Result]) -> Iterator[Fact]:
    """Those that are not void, oldest first."""
    return map(Fact._make, _rows(results))


def accounts_facts_in(game_id: int) -> list[Fact]:
    results = Result.objects.filter(game=game_id, user__is_guest=False)
    return [Fact._make(row) for row in _rows(results)]


def _rows(results: QuerySet[Result]) -> QuerySet[Result, Any]:
    # The teams sit in alternate seats, however many there are. A team of one has no partner.
    others = Result.objects.filter(game=OuterRef("game")).exclude(seat=OuterRef("seat"))
    partner = others.alias(team=F("seat") % 2).filter(team=OuterRef("seat") % 2)
    return (
        results.filter(voided=False)
        .order_by("pk")
        .values_list(
            *Fact._fields[: Fact._fields.index("partner_id")],
            Subquery(partner.values("user")),
            Subquery(partner.values("won")),
            "rating__mu",
            "rating__change",
            "rating__games",
        )
    )
