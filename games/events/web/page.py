"""Puts an event's page together: the part that all share, and the reader's own."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from accounts.refusals import Refused
from games.board_templates import Context
from games.events.actions.permissions import is_organiser
from games.events.display.organiser import hold_ups
from games.events.display.personal import lime_reader, next_match, own_entry, teams
from games.events.display.public import common, draw
from games.events.models import Event, Format, Status
from games.responses import link_to_share, wants_partial


def event_or_404(public_id: str) -> Event:
    return get_object_or_404(Event.objects.select_related("club"), public_id=public_id)


def show(request: HttpRequest, event: Event, refusal: Refused | None = None) -> HttpResponse:
    """The whole page or, for its script, only `#event`."""
    reader = request.user if isinstance(request.user, User) else None
    context: Context = {
        "frame": "events/display/bare.html" if wants_partial(request) else "page.html",
        "is_partial": wants_partial(request),
        "link": link_to_share(request, event.get_absolute_url()),
        "come_back_to": event.get_absolute_url(),
        "refusal": refusal,
    }
    context |= common.facts(event) | _shared_parts(request, event, reader)
    context |= _own_parts(request, event, reader)
    return render(request, "events/event.html", context, status=refusal.status if refusal else 200)


def number_in(request: HttpRequest, name: str) -> int | None:
    """A group, a round or a page. One that cannot be read is as good as none."""
    sent = request.GET.get(name, "")
    return int(sent) if sent.isdecimal() and len(sent) < 6 else None


def _shared_parts(request: HttpRequest, event: Event, reader: User | None) -> Context:
    asked = {name: number_in(request, name) for name in ("group", "round")}
    query = urlencode({name: number for name, number in asked.items() if number is not None})
    context: Context = {
        "here": event.get_absolute_url() + (f"?{query}" if query else ""),
        "act_list": common.act_list(event),
    }
    mine = None
    if event.format != Format.LIME:
        mine = draw.entry_of(event, reader.pk) if reader else None
        entries = draw.entries(event)
        context["draw"] = draw.for_reader(event, mine, asked["group"], asked["round"])
        context["entry_list"] = draw.marked("".join(entries), mine.number if mine else None)
        context["entry_count"] = len(entries)
    # Without scripts a page reloads itself, unless its reader may be filling in a form.
    is_settled = event.status == Status.PLAYING and event.format != Format.LIME
    may_type = reader and (not is_settled or event.is_for_teams or is_organiser(reader, event))
    context["refreshes"] = request.method == "GET" and event.status != Status.OVER and not may_type
    return context


def _own_parts(request: HttpRequest, event: Event, reader: User | None) -> Context:
    """What the included templates need. This runs for every reader at every change."""
    context: Context = {"reader": reader}
    context["own"] = own_entry.read(event, reader)
    context |= teams.own_part(event, reader)
    context["lime"] = lime_reader.read(event, reader)
    context["outlook"] = next_match.read(event, reader)
    context["panel"] = hold_ups.panel(event, reader)
    return context
