"""What this process knows of times when players could not move, so that none loses by them."""

from collections.abc import Callable, Iterable
from datetime import datetime

from django.conf import settings
from django.utils import timezone

failed_write = ""
"""The database's reason, from a write that it could not store until a trial one is stored."""

last_good_look: datetime | None = None
"""When the clock last found all well. None while there is no clock, or it has just started."""

_noted = _made_up_for = 0


def note() -> None:
    """Something that players depend on has gone away, or come back."""
    global _noted
    _noted += 1


def note_failed_write(reason: str) -> None:
    global failed_write
    failed_write = reason
    note()


def note_stored_write() -> None:
    global failed_write
    failed_write = ""


def is_owed_for() -> bool:
    """Whether there has been one since the clock last gave time back.

    A process that was suspended, or waited on a database that hung, meets no error. It finds only
    that time has passed. That is the wall's time: a monotonic clock stops while a laptop sleeps.
    """
    if (looked_at := last_good_look) is None:
        return False
    gap = (timezone.now() - looked_at).total_seconds()
    return bool(failed_write) or _noted != _made_up_for or gap > settings.OUTAGE_SECONDS


def may_act_on_deadlines() -> bool:
    """The clock asks this at the last moment, since it may have waited long for its turn."""
    global last_good_look
    now = timezone.now()
    if is_owed_for():
        return False
    last_good_look = now
    return True


def make_up(steps: Iterable[Callable[[], None]]) -> None:
    global last_good_look, _made_up_for
    noted = _noted
    for step in steps:
        step()
    last_good_look, _made_up_for = timezone.now(), noted


def stop_looking() -> None:
    global last_good_look
    last_good_look = None
