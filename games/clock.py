"""Moves games on when their `due_at` comes, and whatever else a `Watch` keeps a time for.

The time is a column, written with the move, so a restart loses nothing. Each server
process looks at it, and the version check in the store lets only one of them move.
"""

import logging
import operator
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db import close_old_connections, connection
from django.utils import timezone

from accounts.prepared_queries import Prepared
from games import outages, storage
from games.models import Game, from_the_future

Handlers = Mapping[str, Callable[[Game], None]]
Chores = Sequence[Callable[[], None]]
Tick = Callable[[], datetime | None]
Watch = Tick
"""Does a little of what is due in a column of its own, and says when more will be."""

POLL = timedelta(seconds=1)
RETRY = timedelta(seconds=10)
BETWEEN_CHORES = timedelta(minutes=1)
BATCH = 100

logger = logging.getLogger(__name__)
_alarm = threading.Event()

# A game from a later release is left as it is, for a process of that release.
_waiting = Game.objects.filter(due_at__isnull=False).exclude(from_the_future()).order_by("due_at")
_unread = ("rules", "opening", "snapshot", "started_at", "moved_at")
_due_by = Prepared(lambda now: _waiting.filter(due_at__lte=now).defer(*_unread)[:BATCH])
_soonest = Prepared(lambda: _waiting.only("due_at")[:1])


def wake_by(moment: datetime) -> None:
    """Tell this process's clock of a new deadline, if its next look would be too late."""
    if moment < timezone.now() + POLL:
        _alarm.set()


def tick(handlers: Handlers, watches: Sequence[Watch] = ()) -> datetime | None:
    """Handle what is due, and say when the next thing is."""
    for game in _due_by(timezone.now()):
        version = game.version
        try:
            handlers[game.kind](game)
        except Exception:
            # One broken game must not hold up the others.
            logger.exception("Could not move game %s on", game.public_id)
            _waiting.filter(pk=game.pk, version=version).update(due_at=timezone.now() + RETRY)
    times = [watch() for watch in watches] + [game.due_at for game in _soonest()]
    return min(filter(None, times), default=None)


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
        self._tick = partial(
            through, partial(_unless_after_a_gap, partial(tick, handlers, watches))
        )
        self._chores = chores
        self._chores_due = timezone.now()
        self._stopping = self._has_complained = False

    def run(self) -> None:
        was_running = False
        while not self._stopping:
            _alarm.clear()
            wait = POLL
            try:
                if not was_running or outages.is_owed_for():
                    outages.make_up([storage.require_recovery, *self._after_a_gap])
                was_running = True
                if soonest := self._tick():
                    wait = min(wait, soonest - timezone.now())
            except Exception:
                if was_running or not self._has_complained:
                    logger.exception("The clock cannot use the database, and waits until it can")
                outages.note()
                was_running, self._has_complained = False, True
            self._do_chores()
            close_old_connections()
            _alarm.wait(max(0, wait.total_seconds()))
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
        _alarm.set()
        self.join()
