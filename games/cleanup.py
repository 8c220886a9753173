"""Clearing away, on threads beside the clock's so that no turn waits for it."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.utils import timezone

from accounts import deletion, steps
from games import store
from games.workers import Busy, Crew

SWEEPERS = Crew("sweepers", size=1, backlog=1, niceness=19)
"""For jobs that may take minutes."""
TIDIERS = Crew("tidiers", size=1, backlog=10, niceness=19)
SECONDS_BETWEEN = 3600
MOST_GUESTS = 5000


def aside(chore: Callable[[], None]) -> Callable[[], None]:
    """A chore that may touch many rows, as one that only starts it, unless it is under way."""

    @wraps(chore)
    def start() -> None:
        with suppress(Busy):
            TIDIERS.start(chore, chore)

    return start


def finish_deletions() -> None:
    if deletion.due().exists():
        with suppress(Busy):
            SWEEPERS.start("deletions", deletion.finish_those_due)


def sweep_if_due() -> None:
    """Of several server processes, the first to ask does it."""
    if cache.add("swept", True, SECONDS_BETWEEN):
        with suppress(Busy):
            SWEEPERS.start("sweep", sweep)


def sweep() -> None:
    """Old guests, their games and expired sessions."""
    for guest in deletion.old_guests()[:MOST_GUESTS]:
        if deletion.old_guests().filter(pk=guest.pk).exists():  # They may have come back since.
            deletion.delete_user(guest)
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    steps.through(expired, writing=store.writing)
