"""What events have to do with one player: their trophies, their data and their name."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import User
from games.events.display.public import listing
from games.events.models import Act, Entrant, Event, Limer, Outcome, Status
from games.events.running.locking import holding, show
from games.transactions import after_commit


class Trophy(NamedTuple):
    """`url` is blank where it would give away the link of an event that is not listed."""

    event: Event
    url: str


def trophies(user_id: int, reader_id: int | None) -> list[Trophy]:
    """Read from the places themselves, so a corrected result takes its trophy with it."""
    firsts = Entrant.objects.filter(user=user_id, has_accepted=True, entry__place=1)
    topped = Limer.objects.filter(user=user_id, place=1)
    theirs = Q(pk__in=firsts.filter(in_lime=False).values("event")) | Q(
        pk__in=topped.values("event")
    )
    won = Event.objects.filter(theirs, status=Status.OVER).exclude(outcome=Outcome.CANCELLED)
    newest_first = list(won.order_by("-ended_at"))
    if not newest_first:
        return []
    known = listing.PUBLIC | listing.own(reader_id) if reader_id else listing.PUBLIC
    linked = set(won.filter(known).values_list("pk", flat=True))
    return [
        Trophy(event, event.get_absolute_url() if event.pk in linked else "")
        for event in newest_first
    ]


def export(user_id: int) -> dict[str, Any]:
    entered = Entrant.objects.filter(user=user_id, in_lime=False).order_by("pk")
    organised = Event.objects.filter(organisers=user_id).order_by("pk")
    limes = Limer.objects.filter(user=user_id)
    acts = Act.objects.filter(by=user_id).order_by("pk")
    return {
        "events_entered": [
            _about(each.event)
            | {
                "entry": each.entry.number,
                "team": each.entry.name,
                "accepted": each.has_accepted,
                "entered_at": each.entry.entered_at,
                "withdrawn_at": each.entry.withdrawn_at,
                "place": each.entry.place,
            }
            for each in entered.select_related("event", "entry")
        ],
        "limes": [
            _about(each.event) | {"place": each.place} for each in limes.select_related("event")
        ],
        "events_organised": [
            _about(event) | {"description": event.description} for event in organised
        ],
        "acts_as_organiser": [
            _about(act.event) | {"act": act.kind, "reason": act.reason, "at": act.made_at}
            for act in acts.select_related("event")
        ],
    }


def _about(event: Event) -> dict[str, Any]:
    return {"event": event.public_id, "name": event.name, "format": event.format}


def redraw_events(user_id: int) -> None:
    """Their name has changed, or is about to go. An event's lock comes first, so this waits."""
    acted = Q(pk__in=Act.objects.filter(by=user_id).values("event"))
    for event in Event.objects.filter(listing.own(user_id) | acted):
        after_commit(partial(_redraw, event))


def forget(instance: User, **signal: Any) -> None:
    if not instance.is_guest:
        redraw_events(instance.pk)


def _redraw(event: Event) -> None:
    with holding(event) as current:
        show(current)
