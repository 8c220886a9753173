"""Does whatever an event is owed, by reading its rows.

Nothing is remembered between steps, and each is one transaction under the event's lock. So a step
that a crash undoes is still owed, and one that another process has taken is not.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime
from math import inf
from time import monotonic

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.prepared_queries import Prepared
from games import clock
from games.events.models import Deadline, Entry, Event, Format, Outcome, Status, Tie, TieTable
from games.events.running.closed_clubs import cancel_if_closed
from games.events.running.formats import draw, field
from games.events.running.formats.runners import RUNNERS
from games.events.running.locking import holding, look_soon, show
from games.events.running.matches import attending, ties
from games.events.running.results import unplayed_result, with_sides
from games.events.running.telling import tell_entrants

AT_A_TIME = 6
"""Of each kind of step, so that a hundred results don't keep the next matches waiting."""

_TOO_FEW = gettext_noop("%(event)s will not be played, since it had too few entries.")
_CHECK_IN = gettext_noop("%(event)s starts soon. Check in to keep your place.")

logger = logging.getLogger(__name__)


def advance(event: Event, seconds: float = inf) -> None:
    """If that takes more than `seconds`, it stops after a step and leaves the event due."""
    give_up_at = monotonic() + seconds
    # A deadline is committed with its cause, so whatever these were for will be seen below.
    seen = list(Deadline.objects.filter(event=event).values_list("pk", flat=True))
    now = timezone.now()
    failed: set[int] = set()
    for _step in _steps(event, failed):
        if monotonic() > give_up_at:
            with holding(event) as current:
                _clear(current, seen, now)
                look_soon(current.pk)  # Behind any other event that is due.
            return
    with holding(event) as current:
        _clear(current, seen, now)
        _set_deadline(current, now, failed)


def _steps(event: Event, failed: set[int]) -> Iterator[None]:
    """Yields after each thing that it has done."""
    is_busy = True
    while is_busy:
        is_busy = False
        wanting = [place for place in attending.wanting_a_look(event) if place not in failed]
        for place_id in wanting[:AT_A_TIME]:
            try:
                with holding(event) as current:
                    attending.attend(current, place_id)
                    show(current)
            except Exception:
                # One broken table must not hold up the rest of its event.
                logger.exception("Could not see to a table of event %s", event.public_id)
                failed.add(place_id)
            is_busy = True
            yield
        with holding(event) as current:
            if has_moved := any(step(current) for step in _STEPS[current.status]):
                show(current)
        if has_moved:
            is_busy = True
            yield


def _start_on_time(event: Event) -> bool:
    if event.due_to_start_at is None or event.due_to_start_at > timezone.now():
        return False
    try:
        draw.start(event)
    except field.TooFew:
        event.started_at = None
        draw.end(event, Outcome.TOO_FEW)
        tell_entrants(event, event.entrants.filter(has_accepted=True), _TOO_FEW)
    return True


def _forfeit_for_the_withdrawn(event: Event) -> bool:
    """As soon as their opponents are known, whatever the date, and even in a pause."""
    gone = event.entries.filter(withdrawn_at__isnull=False)
    if not gone.exists():
        return False
    theirs = event.ties.filter(Q(home__in=gone) | Q(away__in=gone), how="")
    lost = list(with_sides(theirs.exclude(home=None).exclude(away=None))[:AT_A_TIME])
    # A game that was won just before they withdrew is counted first.
    if {tie.pk for tie in lost} & {*attending.wanting_a_look(event).values()}:
        return False
    for tie in lost:
        if result := unplayed_result(tie):
            ties.decide_without_play(tie, result)
    return bool(lost)


def _arrange(event: Event) -> bool:
    return RUNNERS[event.format].arrange(event)


def _call_ties(event: Event) -> bool:
    if event.is_paused:
        return False
    called: set[int | None] = set()
    for tie in _ties_due(event.pk, timezone.now())[: 1 if event.is_for_teams else AT_A_TIME]:
        if called.isdisjoint(sides := {tie.home_id, tie.away_id}):
            called |= sides
            tie.event = event
            ties.call(tie)
    return bool(called)


@Prepared
def _ties_due(event_id: int, now: datetime) -> QuerySet[Tie]:
    """The earliest rounds first, of those whose sides are both free."""
    at_a_table = TieTable.objects.filter(tie__event__id=event_id, is_done=False)
    free = Entry.objects.filter(event__id=event_id, withdrawn_at=None)
    free = free.exclude(pk__in=at_a_table.values("tie__home"))
    free = free.exclude(pk__in=at_a_table.values("tie__away"))
    uncalled = Tie.objects.filter(event__id=event_id, how="", called_at=None)
    due = uncalled.filter(Q(not_before=None) | Q(not_before__lte=now), home__in=free, away__in=free)
    return with_sides(due).order_by("round", "group", "number")[:AT_A_TIME]


def _finish(event: Event) -> bool:
    if event.ties.filter(how="").exists():
        return False
    places = RUNNERS[event.format].places(event)
    if places is None:
        return False
    entries = list(event.entries.filter(number__in=places))
    for entry in entries:
        entry.place = places[entry.number]
    field.save_all(entries, "place")
    too_few = event.format != Format.LIME and sum(not e.withdrawn_at for e in entries) < 2
    draw.end(event, Outcome.TOO_FEW if too_few else Outcome.FINISHED)
    return True


_STEPS: dict[str, list[Callable[[Event], bool]]] = {
    Status.ENTERING: [cancel_if_closed, _start_on_time],
    Status.PLAYING: [_forfeit_for_the_withdrawn, _arrange, _call_ties, _finish],
    Status.OVER: [],
}
"""The first that has anything to do does it."""


def _clear(event: Event, seen: list[int], now: datetime) -> None:
    """Of several processes only one finds these rows, so each piece of news is told once."""
    mine = list(event.deadlines.filter(pk__in=seen))
    event.deadlines.filter(pk__in=seen).delete()
    news = [each.due_at for each in mine if each.is_news and each.due_at <= now]
    if event.status == Status.ENTERING and field.check_in_opens_at(event) in news:
        waiting = event.entrants.filter(has_accepted=True, entry__is_checked_in=False)
        tell_entrants(event, waiting, _CHECK_IN)
    if news:
        show(event)


def _set_deadline(event: Event, now: datetime, failed: set[int]) -> None:
    """Any time after `now` counts, since it may have come too late for the steps to see."""
    times: list[datetime | None] = [timezone.now() + clock.RETRY] if failed else []
    opens_at = field.check_in_opens_at(event)
    if event.status == Status.ENTERING:
        times += [time for time in (opens_at, event.due_to_start_at) if time and time > now]
    elif event.status == Status.PLAYING:
        graces = attending.open_places(event).exclude(pk__in=failed)
        times.append(graces.aggregate(first=Min("grace_ends_at"))["first"])
        times.append(RUNNERS[event.format].next_look(event))
        if event.days_between_rounds:
            dated = event.ties.filter(how="", not_before__gt=now)
            times.append(dated.aggregate(first=Min("not_before"))["first"])
    if due_at := min(filter(None, times), default=None):
        event.deadlines.create(due_at=due_at, is_news=due_at == opens_at)
        transaction.on_commit(lambda: clock.wake_by(due_at))
