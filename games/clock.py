"""Moves games on when their `due_at` comes, and whatever else a `Watch` keeps a time for.

The time is a column, written with the move, so a restart loses nothing. A process wakes for the
short pauses that it wrote itself, and once a second looks for everything else, such as a turn that
is running out or what a dead process left. It claims what is due, so each game is worked once.
"""

import logging
import operator
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from time import monotonic
from typing import cast

from django.db import close_old_connections, connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.prepared_queries import Prepared
from games import claims, outages, storage
from games.alarms import Alarm, Alarms
from games.models import Game, from_the_future

Handlers = Mapping[str, Callable[[Game], None]]
Chores = Sequence[Callable[[], None]]
Tick = Callable[[], datetime | None]
Watch = Tick
"""Does a little of what is due in a column of its own, and says when more will be."""

POLL = timedelta(seconds=1)
SHORT_PAUSE = timedelta(seconds=4)
"""A longer deadline is a person's, and a move usually comes first, so it gets no alarm yet."""
RETRY = timedelta(seconds=10)
BETWEEN_CHORES = timedelta(minutes=1)
BATCH = 100

logger = logging.getLogger(__name__)
_running: set[Alarms] = set()

# A game from a later release is left as it is, for a process of that release.
_waiting = Game.objects.filter(due_at__isnull=False).exclude(from_the_future()).order_by("due_at")
_unread = ("rules", "opening", "snapshot", "started_at", "moved_at")
_soonest = Prepared(lambda: _waiting.only("due_at")[:1])
_long = _waiting.filter(due_at__gt=F("moved_at") + SHORT_PAUSE).values_list("due_at")
_running_out = Prepared(lambda now, soon: _long.filter(due_at__gt=now, due_at__lte=soon)[:BATCH])


@Prepared
def _claim_those_due(now: datetime) -> QuerySet[Game]:
    due = Q(due_at__lte=now) & ~from_the_future()
    return claims.unclaimed(Game.objects.order_by("due_at"), due).defer(*_unread)[:BATCH]


def wake_by(moment: datetime) -> None:
    """Tell this process's clock of a new deadline, if its next look would be too late."""
    _set(Alarm(moment, is_for_a_game=False))


def wake_for_a_game(due_at: datetime) -> None:
    """Like `wake_by`, but the clock need not ask its watches."""
    _set(Alarm(due_at, is_for_a_game=True))


def tick(handlers: Handlers, watches: Sequence[Watch] = ()) -> datetime | None:
    """Handle what is due, and say when the next thing is, for a caller that has no `Clock`."""
    _move_games_on(handlers)
    return _earliest([watch() for watch in watches] + [game.due_at for game in _soonest()])


def _set(alarm: Alarm) -> None:
    if alarm.moment < timezone.now() + SHORT_PAUSE:
        for alarms in tuple(_running):
            alarms.add(alarm)


def _look(handlers: Handlers, watches: Sequence[Watch]) -> datetime | None:
    """Handle all that is due, and say when a watch next has something."""
    now = timezone.now()
    _move_games_on(handlers)
    for (due_at,) in _running_out(now, timezone.now() + POLL):
        wake_for_a_game(cast(datetime, due_at))
    return _earliest([watch() for watch in watches])


def _earliest(times: list[datetime | None]) -> datetime | None:
    return min(filter(None, times), default=None)


def _move_games_on(handlers: Handlers) -> None:
    with claims.holding(partial(_claim_those_due, timezone.now())) as games:
        _handle(handlers, games)
    if len(games) == BATCH:
        wake_for_a_game(timezone.now())


def _handle(handlers: Handlers, games: list[Game]) -> None:
    for game in games:
        version = game.version
        try:
            handlers[game.kind](game)
        except Exception:
            # One broken game must not hold up the others.
            logger.exception("Could not move game %s on", game.public_id)
            _waiting.filter(pk=game.pk, version=version).update(due_at=timezone.now() + RETRY)


def _unless_after_a_gap(look: Tick) -> datetime | None:
    return look() if outages.may_act_on_deadlines() else timezone.now()


class Clock(threading.Thread):
    """Each tick is handed to `through`, which may run it on another thread."""

    def __init__(
        self,
        handlers: Handlers,
        chores: Chores = (),
        after_a_gap: Chores = (),
        through: Callable[[Tick], datetime | None] = operator.call,
        watches: Sequence[Watch] = (),
    ) -> None:
        super().__init__(name="clock", daemon=True)
        self._after_a_gap = after_a_gap
        watches = [partial(_unless_after_a_gap, watch) for watch in watches]
        look, move_on = partial(_look, handlers, watches), partial(_move_games_on, handlers)
        self._look = partial(through, partial(_unless_after_a_gap, look))
        self._move_games_on = partial(through, partial(_unless_after_a_gap, move_on))
        self._alarms = Alarms()
        self._chores = chores
        self._chores_due = timezone.now()
        self._stopping = self._has_complained = False

    def run(self) -> None:
        _running.add(self._alarms)
        was_running, look_at = False, 0.0
        while not self._stopping:
            rung = self._alarms.wait(look_at - monotonic())
            must_look = monotonic() >= look_at or not all(each.is_for_a_game for each in rung)
            if not (must_look or (rung and was_running)):
                continue
            if must_look:
                look_at = monotonic() + POLL.total_seconds()
            try:
                if not was_running or outages.is_owed_for():
                    outages.make_up([storage.require_recovery, *self._after_a_gap])
                was_running = True
                if soonest := self._look() if must_look else self._move_games_on():
                    look_at = min(look_at, monotonic() + (soonest - timezone.now()).total_seconds())
            except Exception:
                if was_running or not self._has_complained:
                    logger.exception("The clock cannot use the database, and waits until it can")
                outages.note()
                was_running, self._has_complained = False, True
            self._do_chores()
            close_old_connections()
        _running.discard(self._alarms)
        outages.stop_looking()
        connection.close()

    def _do_chores(self) -> None:
        """A chore must be quick, or hand its work to a `Crew`: turns wait behind it."""
        if timezone.now() < self._chores_due:
            return
        self._chores_due = timezone.now() + BETWEEN_CHORES
        for chore in self._chores:
            try:
                chore()
            except Exception:
                logger.exception("The chore %s failed", chore.__name__)

    def stop(self) -> None:
        self._stopping = True
        self._alarms.add(Alarm(timezone.now(), is_for_a_game=True))
        self.join()
