"""A lime that repeats. Each makes the next as it closes, so calling one off ends the series."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.engine.competitions.results import How
from games.events.models import Event
from games.events.running.locking import look_soon

EMPTY_WEEKS = 3
"""After this many in a row in which no match was played, it is not repeated."""

_KEPT = (
    *("name", "description", "club_id", "members_only", "format", "table_choices", "grace"),
    *("time_zone", "is_weekly"),
)


def repeat(event: Event) -> bool:
    """Make next week's, unless it is made or not wanted. Call it while the event is held."""
    first = event.starts_at or event.started_at
    if not (event.is_weekly and first and event.ends_at) or after(event):
        return False
    organisers = list(event.organisers.filter(is_active=True))
    has_a_keeper = event.club.closed_at is None if event.club else bool(organisers)
    if not has_a_keeper or _is_deserted(event):
        event.is_weekly = False
        return True

    first, weeks = first.replace(second=0, microsecond=0), 1
    while _later(event, first, weeks) <= timezone.now():
        weeks += 1
    following = Event.objects.create(
        follows=event,
        starts_at=_later(event, first, weeks),
        ends_at=_later(event, event.ends_at, weeks),
        **{name: getattr(event, name) for name in _KEPT},
    )
    following.organisers.set(organisers)
    look_soon(following.pk)
    return True


def after(event: Event) -> Event | None:
    return Event.objects.filter(follows=event).first()


def latest_after(event: Event) -> Event | None:
    """Where an old link leads, however many weeks old it is."""
    latest = None
    while following := after(latest or event):
        latest = following
    return latest


def _later(event: Event, moment: datetime, weeks: int) -> datetime:
    """At the same local hour, even if the clocks have changed."""
    return (moment.astimezone(ZoneInfo(event.time_zone)) + timedelta(weeks=weeks)).astimezone(UTC)


def _is_deserted(event: Event) -> bool:
    week: Event | None = event
    for _ in range(EMPTY_WEEKS):
        if week is None or week.ties.exclude(how=How.WALKOVER).exists():
            return False
        week = week.follows
    return True
