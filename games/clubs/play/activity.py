"""What is going on at a club now: who is online, and the tables to sit at or watch."""

from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from accounts import friends, presence
from accounts.models import User
from games.allfours.display import narration
from games.allfours.models import Table
from games.allfours.play.referee import REFEREE
from games.clubs.models import Club, ClubTable
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.models import from_the_future, with_seating

MOST_TABLES = 30
MOST_NAMED = 12

_MOST_CONSIDERED = 100
_LIVELY_FOR = timedelta(minutes=10)
_ONLINE_KEPT_SECONDS = 10


class Online(NamedTuple):
    named: list[User]
    others: int


class Row(NamedTuple):
    url: str
    rules: str
    best_of: int
    members_only: bool
    is_mine: bool
    free_seats: int
    sides: list[tuple[list[str], int | None]]
    """Names and their score. Before the deal, everyone together and no score."""


def online(club: Club, viewer: User) -> Online:
    """Everyone with the club's page open asks, so a large club's answer is shared for a moment."""

    def look() -> set[int]:
        return presence.among(
            club.members.filter(user__is_active=True).values_list("user", flat=True)
        )

    here = cache.get_or_set(f"club-online:{club.pk}", look, _ONLINE_KEPT_SECONDS) or set()
    others = here - {viewer.pk, *friends.unheard_by(viewer)}
    named = list(User.objects.filter(pk__in=others).order_by("name_key")[:MOST_NAMED])
    return Online(named, len(others) - len(named))


def open_tables(club: Club, viewer_id: int | None, is_member: bool) -> list[Row]:
    """The viewer's own come first, then those with a seat. Others see only the public ones."""
    since = timezone.now() - _LIVELY_FOR
    tables = Table.objects.filter(closed_at=None, practice=False).exclude(from_the_future("game__"))
    tables = tables.filter(Q(game=None, reserved=False) | Q(game__moved_at__gt=since))
    # An event's table is for one match, and a lime leaves one behind every few minutes.
    tables = tables.exclude(reserved=True, match__ended_at__isnull=False)
    links = ClubTable.objects.filter(
        club=club, table__in=tables if is_member else tables.filter(public=True)
    )
    newest = links.select_related("table__game").order_by("-table__changed_at")
    found = newest.prefetch_related("table__chairs__user", with_seating("table__game__"))
    rows = [
        _row(link, viewer_id)
        for link in found[:_MOST_CONSIDERED]
        if link.table.place_of(viewer_id) is not None or _is_worth_a_visit(link.table)
    ]
    return sorted(rows, key=lambda row: (not row.is_mine, not row.free_seats))[:MOST_TABLES]


def _is_worth_a_visit(table: Table) -> bool:
    if table.game:
        return table.spectators
    people = [chair.user_id for chair in table.sitters() if chair.user_id]
    # A host may have left the page for a moment, to send its link.
    return table.changed_at > timezone.now() - _LIVELY_FOR or bool(presence.among(people))


def _row(link: ClubTable, viewer_id: int | None) -> Row:
    table, sitters = link.table, link.table.sitters()
    sides: list[tuple[list[str], int | None]] = [([narration.name_at(s) for s in sitters], None)]
    if table.game:
        sides = [
            ([narration.name_at(each) for each in sitters if team_of(each.number) == team], score)
            for team, score in enumerate(REFEREE.load(table.game).play.score)
        ]
    return Row(
        url=table.get_absolute_url(),
        rules=str(narration.lazy_name_of(Rules(**table.rules))),
        best_of=table.best_of,
        members_only=link.members_only,
        is_mine=table.place_of(viewer_id) is not None,
        free_seats=len(table.seats) - len(sitters),
        sides=sides,
    )
