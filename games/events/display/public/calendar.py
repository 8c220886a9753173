"""An event as a calendar file."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import icalendar
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.events.display import words
from games.events.models import Event, Outcome, Stage

USUAL_LENGTH = timedelta(hours=3)


def has_dates(event: Event) -> bool:
    return bool(event.starts_at or (event.started_at and event.days_between_rounds))


def file(event: Event, link: str) -> bytes:
    """A league that has been drawn has an item for each round, and a weekly lime repeats."""
    start = event.starts_at or event.started_at
    if start is None:
        raise Refused(_("This event has no date, so there is nothing to put in a calendar."))
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Cardsite//Events//EN")
    calendar.add("version", "2.0")
    series = _first_of(event).public_id
    # The first round keeps the id that the event had before its draw, and so replaces that item.
    for number, at in (_round_dates(event, start) or {0: start}).items():
        name = f"{event.name}: {words.round_name(number)}" if number else event.name
        item = _item(event, name, at, link)
        item.add("uid", f"{series}-{number or 1}@{urlsplit(link).hostname}")
        calendar.add_component(item)
    calendar.add_missing_timezones(first_date=start.date() - timedelta(days=1))
    written: bytes = calendar.to_ical()
    return written


def _item(event: Event, name: str, at: datetime, link: str) -> icalendar.Event:
    item = icalendar.Event()
    item.add("summary", name)
    about = filter(None, [words.summary(event), event.description, link])
    item.add("description", "\n\n".join(about))
    item.add("url", link)
    item.add("dtstamp", timezone.now())
    item.add("sequence", event.revision)
    item.add("status", "CANCELLED" if event.outcome == Outcome.CANCELLED else "CONFIRMED")
    if event.is_weekly:
        # In the organiser's zone, so that it keeps its hour when the clocks change.
        at = at.astimezone(ZoneInfo(event.time_zone))
        item.add("rrule", {"freq": "weekly"})
    item.add("dtstart", at)
    has_end = event.ends_at and event.ends_at > at
    item.add("duration", event.ends_at - at if event.ends_at and has_end else USUAL_LENGTH)
    return item


def _round_dates(event: Event, start: datetime) -> dict[int, datetime]:
    if not event.days_between_rounds:
        return {}
    rounds = event.ties.filter(stage=Stage.GROUP).values_list("round").order_by("round")
    return {number: at or start for number, at in rounds.annotate(at=Min("not_before"))}


def _first_of(event: Event) -> Event:
    """Each week of a lime is an event, but in a calendar they are all one item."""
    while event.follows:
        event = event.follows
    return event
