"""Reads results, each with all that the boards need to know of it."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from games.engine.fields import Json
from games.models import Category, Kind, Result

CAN_SET_A_BEST = Q(won=True) & ~Q(category=Category.KNOWN) & ~Q(ranked=True, assisted=True)
"""`Fact.can_set_a_best`, for a query."""

IN_A_RACE = Q(kind=Kind.KLONDIKE, category=Category.RACE)
"""A racer's own game counts for nothing here. The race has results of its own."""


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
    score: int = 0
    is_a_guests: bool = False

    @property
    def is_clean_win(self) -> bool:
        return self.won and not self.assisted

    @property
    def is_a_new_deal(self) -> bool:
        """Not one that is restarted, passed on or played after its day."""
        return self.category != Category.KNOWN

    @property
    def can_set_a_best(self) -> bool:
        """A personal one. Help is part of a casual game, so only in a ranked one does it matter."""
        return self.won and self.is_a_new_deal and not (self.ranked and self.assisted)

    @property
    def was_played_as_a_guest(self) -> bool:
        """And handed over to this account afterwards."""
        return self.entrant not in (None, self.user_id)

    @property
    def is_for_two(self) -> bool:
        return bool(self.details.get("for_two"))

    @property
    def seconds(self) -> int:
        return int(self.duration.total_seconds())


def facts_of(results: QuerySet[Result]) -> Iterator[Fact]:
    """Those that are not void, oldest first."""
    return map(Fact._make, _rows(results))


def accounts_facts_in(game_id: int) -> list[Fact]:
    return [fact for fact in facts_in(game_id) if not fact.is_a_guests]


def facts_in(game_id: int) -> list[Fact]:
    return list(facts_of(Result.objects.filter(game=game_id, user__isnull=False)))


def _rows(results: QuerySet[Result]) -> QuerySet[Result, Any]:
    # The teams sit in alternate seats, however many there are. A team of one has no partner.
    others = Result.objects.filter(game=OuterRef("game")).exclude(seat=OuterRef("seat"))
    partner = others.alias(team=F("seat") % 2).filter(
        team=OuterRef("seat") % 2, kind=Kind.ALL_FOURS
    )
    return (
        results.filter(~IN_A_RACE, voided=False)
        .order_by("pk")
        .values_list(
            *Fact._fields[: Fact._fields.index("partner_id")],
            Subquery(partner.values("user")),
            Subquery(partner.values("won")),
            "rating__mu",
            "rating__change",
            "rating__games",
            "score",
            "user__is_guest",
        )
    )
