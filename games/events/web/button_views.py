"""Pressing a `do` button, on an event's page or on one of its organisers' pages."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games import inputs
from games.events.models import Event, Format
from games.events.web import page
from games.events.web.buttons.entering import BUTTONS, QUESTIONS
from games.events.web.buttons.lime import LIME_BUTTONS
from games.responses import fields_sent


@require_http_methods(["GET", "HEAD", "POST"])
def do(request: HttpRequest, public_id: str) -> HttpResponse:
    event = page.event_or_404(public_id)
    return press(request, event) if request.method == "POST" else redirect(event)


def press(
    request: HttpRequest,
    event: Event,
    show: Callable[[HttpRequest, Event, Refused], HttpResponse] = page.show,
    then: str = "",
) -> HttpResponse:
    """`show` draws the page again if it is refused, and `then` is where to go if it is not."""
    if not isinstance(request.user, User):
        return redirect_to_login(then or event.get_absolute_url())
    try:
        throttle.spend("event_button", request.user.pk)
        own = LIME_BUTTONS if event.format == Format.LIME else {}
        buttons = BUTTONS | own
        name = inputs.choice(request.POST, "do", buttons)
        # What it costs changes at the start, so a yes from before then does not count.
        if name in QUESTIONS.keys() - own and request.POST.get("sure") != event.status:
            return _ask_first(request, request.user, event, name)
        return redirect(buttons[name](request.user, event, request.POST) or then or event)
    except Refused as refusal:
        return show(request, page.event_or_404(event.public_id), refusal)


def _ask_first(request: HttpRequest, user: User, event: Event, name: str) -> HttpResponse:
    QUESTIONS[name](user, event)
    sent = [field for field in fields_sent(request) if field[0] not in ("do", "sure", "reason")]
    context = {"event": event, "sent": [*sent, ("sure", event.status)]}
    return render(request, f"events/questions/{name}.html", context)
