"""Clears away old guests, their games and expired sessions, once an hour."""

import threading
from contextlib import suppress

from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache

from accounts import deletion
from games import store
from games.workers import Busy, Crew

SWEEPERS = Crew("sweepers", size=1, backlog=0, niceness=19)
SECONDS_BETWEEN = 3600
MOST_GUESTS = 5000


def sweep_if_due() -> None:
    """Of several server processes, the first to ask does it."""
    if cache.add("swept", True, SECONDS_BETWEEN):
        with suppress(Busy):
            SWEEPERS.start("sweep", sweep)


def sweep() -> None:
    for guest in deletion.old_guests()[:MOST_GUESTS]:
        if not threading.main_thread().is_alive():  # The server is stopping, and waits for us.
            return
        deletion.delete_user(guest)
    with store.writing():
        SessionStore.clear_expired()
