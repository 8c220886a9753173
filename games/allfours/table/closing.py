"""Closing tables: by their host, by a moderator, or because everyone has gone."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import steps
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import store
from games.allfours.models import ChatLine, Table, find_table
from games.allfours.play.pacing import is_deserted
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import concede_entry
from games.allfours.table import last_change, match_results
from games.allfours.table.last_change import Change
from games.allfours.table.locking import changing, unless_already
from games.engine.allfours.seats import team_of
from games.models import from_the_future

DESERTED_FOR = timedelta(minutes=30)
IDLE_FOR = timedelta(hours=24)
CHAT_KEPT_FOR = timedelta(days=30)

_AT_A_TIME = 100


def close(table: Table) -> None:
    """A game that is under way ends with no result."""
    with changing(table) as current:
        shut(current)


def close_as_host(host: User, table: Table) -> None:
    """A practice game is given up, as a loss. Its one player closes it, host or not."""
    with unless_already(table, lambda now: bool(now.closed_at)), changing(table) as current:
        is_own_practice = current.practice and current.place_of(host.pk) is not None
        if not is_own_practice and host.pk != current.host_id:
            raise NotAllowed(_("Only the host can do that."))
        if not is_own_practice and current.game:
            raise Refused(_("This table has already started."))
        has_conceded = _concede_to_bots(current)
        last_change.post(
            current, Change.CONCEDED if has_conceded else Change.CLOSED_BY_HOST, host.pk
        )
        shut(current)


def shut(table: Table) -> None:
    """Call it while `changing` the table."""
    table.closed_at, table.code = timezone.now(), None
    # A game conceded in this same change sends a board, which the closed table's must replace.
    table.revision += 1
    table.invitations.all().delete()
    if table.game:
        store.abandon(table.game)
        match_results.score_game(table.game.pk)
    if table.match:
        match_results.end(table.match)


def close_idle_tables() -> None:
    """A practice table is never closed: it waits to be resumed."""
    now = timezone.now()
    tables = Table.objects.filter(closed_at=None, practice=False, changed_at__lt=now - DESERTED_FOR)
    tables = tables.exclude(from_the_future("game__"))
    still = Q(game=None) | Q(game__moved_at__lt=now - IDLE_FOR)
    idle = list(tables.filter(still, changed_at__lt=now - IDLE_FOR)[:_AT_A_TIME])
    stopped = tables.filter(game__moved_at__lt=now - DESERTED_FOR, game__ended_at=None)
    for table in stopped.filter(game__due_at=None).order_by("?")[:_AT_A_TIME]:
        game = find_table(pk=table.pk).game
        if game and is_deserted(game, REFEREE.load(game)):
            idle.append(table)
    for table in idle:
        with suppress(Refused), steps.step(store.writing), changing(table) as current:
            _concede_to_bots(current)
            shut(current)


def _concede_to_bots(table: Table) -> bool:
    """People who walk away from bots have lost to them. Says whether that ended a game."""
    while (game := table.game) and not game.is_over:
        teams = {team_of(seat.number) for seat in game.seating if not seat.bot}
        if len(teams) != 1:
            break
        with suppress(store.Stale):
            store.play(REFEREE, game, game.version, concede_entry(*teams))
            return True
        table.game = find_table(pk=table.pk).game
    return False


def forget_old_chat() -> None:
    old = ChatLine.objects.filter(said_at__lt=timezone.now() - CHAT_KEPT_FOR)
    steps.through(old, writing=store.writing)
