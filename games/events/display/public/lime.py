"""A lime as everyone sees it: its tables, its queue and its tally."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models.user import name_unless_deleted
from games.board_templates import parts_of
from games.engine.competitions.lime import Tally
from games.events.display import meetings
from games.events.display.public import rounds
from games.events.display.remembering import per_revision
from games.events.models import Doing, Event, Limer, Status
from games.events.running.formats.lime import queue, tally

LATEST_RESULTS = 6


class Line(NamedTuple):
    place: int
    name: str
    tally: Tally


class Evening(NamedTuple):
    """Its lists are of drawn items, in which `data-people` has the ids of those named."""

    tables: list[str]
    queue: list[str]
    tally: list[str]
    results: list[str]
    places: dict[int, int]
    """Each user's place in the queue."""
    waiting: int


@per_revision
def lines(event: Event) -> list[Line]:
    rows = event.limers.values_list("user", "user__username")
    names = {user: name_unless_deleted(name) for user, name in rows}
    placed = tally.by_person(event)
    return [Line(place, names.get(each.player) or _("Someone"), each) for place, each in placed]


@per_revision
def evening(event: Event) -> Evening:
    macros = parts_of("events/lime/lines.jinja", {})
    is_open = event.status != Status.OVER
    here = event.limers.exclude(doing__in=queue.GONE).select_related("user")
    limers = {limer.pk: limer for limer in here} if is_open else {}
    waiting = queue.waiting(list(limers.values()))

    items = []
    places: dict[int, int] = {}
    for party in waiting.staying:
        items.append(macros.party(0, [limers.pop(pk).user for pk in party], _("Winners stay on")))
    for place, party in enumerate(waiting.queue, 1):
        people = [limers.pop(pk).user for pk in party]
        places |= {user.pk: place for user in people}
        note = _("Needs a partner") if len(party) < event.side_size else ""
        items.append(macros.party(place, people, note))
    aside = [limer for limer in limers.values() if limer.doing != Doing.PLAYING]
    items += [macros.party(None, [limer.user], _why_aside(limer)) for limer in aside]

    decided = event.ties.exclude(how="").order_by("-decided_at")[:LATEST_RESULTS]
    return Evening(
        tables=_cards(event, how="") if is_open else [],
        queue=[str(item) for item in items],
        tally=[str(macros.standing(line)) for line in lines(event)],
        results=_cards(event, pk__in=list(decided.values_list("pk", flat=True)))[::-1],
        places=places,
        waiting=sum(map(len, [*waiting.queue, *waiting.staying])),
    )


def _why_aside(limer: Limer) -> str:
    return _("Sitting out") if limer.doing == Doing.RESTING else _("Waiting for a partner")


def _cards(event: Event, **which: object) -> list[str]:
    drawn = rounds.draw(event, meetings.read(event, **which))
    return [card.html for each in drawn for card in each.cards]
