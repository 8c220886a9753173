"""Changing an event. Its lock comes before any table's: see `games.transactions`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.prepared_queries import Prepared
from games import clock
from games.events.models import Deadline, Event
from games.events.running import watchers
from games.transactions import one_at_a_time

_event = Prepared(lambda pk: Event.objects.filter(pk=pk))


@contextmanager
def changing(event: Event) -> Iterator[Event]:
    """Hold an event and give it afresh, then save it, tell everyone and have the clock look."""
    with holding(event) as current:
        yield current
        show(current)
        look_soon(current.pk)


@contextmanager
def holding(event: Event) -> Iterator[Event]:
    """Hold an event and give it afresh. Whoever changes what its page says calls `show`."""
    with one_at_a_time(f"event {event.pk}"):
        [current] = _event(event.pk)
        yield current


def show(current: Event) -> None:
    """Save an event that is held and, once that is committed, tell whoever watches it."""
    current.revision += 1
    current.save()
    watchers.tell(current)


def look_soon(event_id: int, is_news: bool = False) -> None:
    """It takes no lock, so it may be called while a table or a game is held."""
    now = timezone.now()
    Deadline.objects.create(event_id=event_id, due_at=now, is_news=is_news)
    transaction.on_commit(partial(clock.wake_by, now))
