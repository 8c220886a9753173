"""What sets the clock off for an event, and what it then does."""

import logging
from datetime import datetime, timedelta
from time import monotonic

from django.utils import timezone

from accounts.prepared_queries import Prepared
from games import claims, clock
from games.allfours.models import Table
from games.endings import Ending
from games.events.models import Deadline, Entry, Event, Format, Status, TieTable
from games.events.running.advancing import advance
from games.events.running.locking import changing, look_soon
from games.events.running.matches import attending

SECONDS_A_TICK = 0.08
"""On SQLite every move waits for the tick. The step that is under way then is finished."""

TIME_TO_CHECK_IN = timedelta(minutes=5)
"""At least, once the server is back."""

logger = logging.getLogger(__name__)

_soonest = Prepared(lambda: Deadline.objects.order_by("due_at")[:1])
_open = TieTable.objects.filter(is_done=False).order_by().values_list("tie__event")
_event_of_match = Prepared(lambda match: _open.filter(match__id=match))
_event_of_game = Prepared(lambda game: _open.filter(match__games__game__id=game))


def advance_those_due() -> datetime | None:
    """For the clock: says when the next event is due. With none due it makes one query."""
    give_up_at = monotonic() + SECONDS_A_TICK
    claimed_elsewhere: list[int] = []
    while first := _first_deadline(claimed_elsewhere):
        seconds = give_up_at - monotonic()
        if first.due_at > timezone.now() or seconds <= 0:
            return first.due_at
        with claims.claiming(f"event {first.event_id}") as is_ours:
            if is_ours:
                _advance_or_put_off(first, seconds)
            else:
                # Its holder looks again after letting go, and so sees any deadline that is new.
                claimed_elsewhere.append(first.event_id)
    return None


def _first_deadline(but_for: list[int]) -> Deadline | None:
    if but_for:
        return Deadline.objects.exclude(event__in=but_for).order_by("due_at").first()
    return next(iter(_soonest()), None)


def _advance_or_put_off(deadline: Deadline, seconds: float) -> None:
    try:
        advance(deadline.event, seconds)
    except Exception:
        # One broken event must not hold up the others.
        logger.exception("Could not move event %s on", deadline.event_id)
        due = Deadline.objects.filter(event=deadline.event_id, due_at__lte=timezone.now())
        due.update(due_at=timezone.now() + clock.RETRY)


def hear_of_game(ending: Ending) -> None:
    """A game that is voided later stays in its tie's score, which an organiser may correct."""
    for (event_id,) in _event_of_game(ending.pk):
        look_soon(event_id)


def hear_of_match(ending: Ending) -> None:
    for (event_id,) in _event_of_match(ending.pk):
        look_soon(event_id)


def hear_of_waiting(table: Table) -> None:
    """The event's page says who is holding things up."""
    for (event_id,) in _event_of_match(table.match_id):
        look_soon(event_id, is_news=True)


def give_fresh_graces() -> None:
    """Nobody could say that they were ready while the server was down."""
    waiting = TieTable.objects.filter(is_done=False, grace_ends_at__isnull=False)
    for event in Event.objects.filter(status=Status.PLAYING, pk__in=waiting.values("tie__event")):
        with changing(event) as current:
            afresh = timezone.now() + timedelta(seconds=current.grace)
            # The clock begins a grace at any waiting table that has none.
            places = attending.open_places(current)
            places.filter(grace_ends_at__lt=afresh).update(grace_ends_at=None)


def give_time_to_check_in() -> None:
    """Nobody could check in while the server was down, so a draw that is due waits for them."""
    until = timezone.now() + TIME_TO_CHECK_IN
    due = Event.objects.filter(status=Status.ENTERING, starts_at__lt=until)
    awaited = Entry.objects.filter(event__in=due.exclude(format=Format.LIME), is_checked_in=False)
    for event in Event.objects.filter(pk__in=awaited.values("event")):
        with changing(event) as current:
            current.put_off_until = until
