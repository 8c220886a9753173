"""A club's tables: opening one, its house rules, and keeping some for members."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import marks, store
from games.allfours.models import Table
from games.allfours.table import account_events, presence, seating
from games.allfours.table.options import Choices
from games.clubs.membership.guards import holding
from games.clubs.models import Club, ClubTable, Member
from games.engine.allfours.rules import Rules
from games.transactions import after_commit


def house_choices(club: Club) -> Choices:
    if not club.table_choices:
        return Choices(Rules(), rated=True)
    return Choices.from_fields(club.table_choices)


def set_house_choices(
    organiser: User, club: Club, choices: Choices, seen: int | None = None
) -> None:
    require_organiser(organiser, club)
    club.table_choices = choices.as_fields()
    with holding(club) as current:
        if current.table_choices != club.table_choices:
            marks.require_unchanged(seen, marks.of(current.table_choices))
        club.save(update_fields=["table_choices"])


def require_organiser(user: User, club: Club) -> None:
    _require_open(club)
    if not club.is_run_by(user.pk):
        raise NotAllowed(
            _("Only the organisers of %(club)s can do that.") % {"club": isolated(club)}
        )


def open_table(host: User, club: Club, choices: Choices, members_only: bool = False) -> Table:
    """A second tap finds the table that the first opened."""
    _require_open(club)
    if club.role_of(host.pk) is None:
        raise NotAllowed(_("Join %(club)s to open a table there.") % {"club": isolated(club)})
    choices = replace(choices, public=choices.public and not members_only)
    with store.one_at_a_time(f"club-host.{host.pk}"):
        waiting = club.tables.filter(
            members_only=members_only, table__host=host, table__game=None, table__closed_at=None
        )
        for link in waiting.select_related("table"):
            if Choices.of(link.table).as_fields() == choices.as_fields():
                presence.arrive(link.table.public_id, host.pk)
                return link.table
        table = seating.open_table(host, choices)
        club.tables.create(table=table, members_only=members_only)
    return table


def count_at(table: Table, club_ids: Iterable[int | None]) -> None:
    """Make an event's table one of these clubs', so that it is listed and counted there."""
    links = [ClubTable(club_id=club_id, table=table) for club_id in set(club_ids) if club_id]
    ClubTable.objects.bulk_create(links, ignore_conflicts=True)


def why_not_admitted(table: Table, user_id: int | None) -> str:
    """One of All Fours' `admission.checks`."""
    link = ClubTable.objects.filter(table=table, members_only=True).select_related("club").first()
    if link is None or link.club.role_of(user_id):
        return ""
    return _("This table is for members of %(club)s.") % {"club": isolated(link.club)}


def door_to(table: Table) -> tuple[str, str] | None:
    """One of All Fours' `admission.doors`."""
    club = Club.objects.filter(tables__table=table, tables__members_only=True).first()
    return (_("Go to the club"), club.get_absolute_url()) if club else None


def hear_of_leaving(instance: Member, **signal: Any) -> None:
    """After the commit, so that a club's lock is never held with a table's."""
    after_commit(partial(unseat, instance.club_id, instance.user_id))


def unseat(club_id: int, user_id: int) -> None:
    """Someone is no longer a member. They may finish a match, but keep no seat for another."""
    theirs = Table.objects.filter(
        at_clubs__club=club_id, at_clubs__members_only=True, chairs__user=user_id, closed_at=None
    )
    for table in theirs:
        account_events.unseat_between_matches(user_id, table)


def _require_open(club: Club) -> None:
    if club.closed_at:
        raise Refused(_("%(club)s has closed.") % {"club": isolated(club)})
