"""Puts an event's page together: the part that all share, and the reader's own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from accounts.refusals import Refused
from games.board_templates import Context
from games.events.display import hold_ups, own_entry
from games.events.models import Event
from games.responses import link_to_share, wants_partial


def event_or_404(public_id: str) -> Event:
    return get_object_or_404(Event.objects.select_related("club"), public_id=public_id)


def show(request: HttpRequest, event: Event, refusal: Refused | None = None) -> HttpResponse:
    """The whole page or, for its script, only `#event`."""
    reader = request.user if isinstance(request.user, User) else None
    context: Context = {
        "frame": "events/display/bare.html" if wants_partial(request) else "page.html",
        "event": event,
        "link": link_to_share(request, event.get_absolute_url()),
        "refusal": refusal,
    }
    context |= _own_parts(request, event, reader)
    return render(request, "events/event.html", context, status=refusal.status if refusal else 200)


def _own_parts(request: HttpRequest, event: Event, reader: User | None) -> Context:
    """What the included templates need. This runs for every reader at every change."""
    context: Context = {"reader": reader}
    context["own"] = own_entry.read(event, reader)
    context["panel"] = hold_ups.panel(event, reader)
    return context
