"""Opening a table and filling its chairs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import live, store
from games.allfours.actions import start_game
from games.allfours.models import Chair, Table
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS

BOT_LEVEL = "beginner"


def open_tables(player: User) -> QuerySet[Table]:
    unfinished = Q(game=None) | Q(game__ended_at=None)
    return Table.objects.filter(unfinished, chairs__user=player).order_by("-opened_at")


def open_table(host: User, rules: Rules, rated: bool = False) -> Table:
    """House rules are never rated, which the table says before anyone sits."""
    throttle.spend("new_game", host.pk)
    rated = rated and bool(rules.preset)
    with store.writing():
        table = Table.objects.create(host=host, rules=asdict(rules), rated=rated)
        table.chairs.create(number=0, user=host)
    return table


def open_practice_table(player: User, rules: Rules) -> Table:
    with store.writing():
        table = open_table(player, rules)
        seat_bots(player, table, SEATS)
    return table


def sit(player: User, table: Table, number: int) -> None:
    """Take a free chair, leaving any other."""
    if player.is_guest:
        raise NotAllowed(_("Sign up or log in to sit with other people."))
    with _rearranging(table) as current:
        if current.chairs.filter(number=number).exclude(user=player).exists():
            raise Refused(_("Someone has just taken that seat."))
        Chair.objects.update_or_create(table=current, user=player, defaults={"number": number})


def seat_bots(host: User, table: Table, numbers: Sequence[int]) -> None:
    """Put a bot in each of these chairs that is free."""
    _require_host(host, table)
    with _rearranging(table) as current:
        free = set(numbers) - set(current.chairs.values_list("number", flat=True))
        if not free:
            raise Refused(_("Someone has just taken that seat."))
        Chair.objects.bulk_create(Chair(table=current, number=n, bot=BOT_LEVEL) for n in free)


def free_chair(player: User, table: Table, number: int) -> None:
    """A player leaves their own chair; the host may empty anyone else's."""
    with _rearranging(table) as current:
        for chair in current.chairs.filter(number=number):
            if chair.user_id == current.host_id:
                raise NotAllowed(_("The host keeps a seat for as long as the table is open."))
            if chair.user_id != player.pk:
                _require_host(player, current)
            chair.delete()


def close_table(host: User, table: Table) -> None:
    _require_host(host, table)
    with _rearranging(table) as current:
        current.chairs.all().delete()
        Table.objects.filter(pk=current.pk).delete()


def hand_over_tables(guest_id: int, account_id: int) -> None:
    """A guest sits only with bots, so the account cannot be at the same table already."""
    Table.objects.filter(host=guest_id).update(host=account_id)
    Chair.objects.filter(user=guest_id).update(user=account_id)


@contextmanager
def _rearranging(table: Table) -> Iterator[Table]:
    """Hold a table that has not started, and start it if that leaves its chairs full."""
    with store.writing():
        # Writing first takes the row's lock, on any database.
        if not Table.objects.filter(pk=table.pk, game=None).update(revision=F("revision") + 1):
            raise Refused(_("This table has already started."))
        current = Table.objects.get(pk=table.pk)
        yield current
        if current.chairs.count() == len(SEATS):
            start_game(current)
        else:
            news = {"type": "table.changed", "stamp": current.stamp, "boards": {}}
            transaction.on_commit(partial(live.publish, current.group, news), robust=True)


def _require_host(player: User, table: Table) -> None:
    if player.pk != table.host_id:
        raise NotAllowed(_("Only the host can do that."))
