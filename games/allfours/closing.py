"""Closing tables: by their host, by a moderator, or because everyone has gone."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import store
from games.allfours.changes import changing
from games.allfours.models import ChatLine, Table, find_table
from games.allfours.pacing import is_deserted
from games.allfours.referee import REFEREE

DESERTED_FOR = timedelta(minutes=30)
IDLE_FOR = timedelta(hours=24)
CHAT_KEPT_FOR = timedelta(days=30)

_AT_A_TIME = 100


def close(table: Table) -> None:
    """A game that is under way ends with no result."""
    with changing(table) as current:
        shut(current)


def close_as_host(host: User, table: Table) -> None:
    with changing(table) as current:
        if host.pk != current.host_id:
            raise NotAllowed(_("Only the host can do that."))
        if current.game and not current.practice:
            raise Refused(_("This table has already started."))
        shut(current)


def shut(table: Table) -> None:
    """Call it while `changing` the table."""
    table.closed_at, table.code = timezone.now(), None
    table.invitations.all().delete()
    if table.game:
        store.abandon(table.game)


def close_idle_tables() -> None:
    """A practice table is never closed: it waits to be resumed."""
    now = timezone.now()
    tables = Table.objects.filter(closed_at=None, practice=False, changed_at__lt=now - DESERTED_FOR)
    still = Q(game=None) | Q(game__moved_at__lt=now - IDLE_FOR)
    idle = list(tables.filter(still, changed_at__lt=now - IDLE_FOR)[:_AT_A_TIME])
    stopped = tables.filter(game__moved_at__lt=now - DESERTED_FOR, game__ended_at=None)
    for table in stopped.filter(game__due_at=None).order_by("?")[:_AT_A_TIME]:
        game = find_table(pk=table.pk).game
        if game and is_deserted(game, REFEREE.load(game)):
            idle.append(table)
    for table in idle:
        with suppress(Refused):
            close(table)


def forget_old_chat() -> None:
    with store.writing():
        ChatLine.objects.filter(said_at__lt=timezone.now() - CHAT_KEPT_FOR).delete()
