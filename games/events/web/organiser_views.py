"""The organisers' own pages. Each has `do` buttons, and is drawn again if one is refused."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.current_player import player_or_new_guest
from accounts.refusals import Refused
from games.board_templates import Context
from games.events.actions.permissions import require_organiser
from games.events.display import roster
from games.events.display.organiser import hold_ups, tools
from games.events.display.public import acts
from games.events.models import Event
from games.events.web import button_views, page

ROWS_ON_A_PAGE = 40
HOLD_UPS_ON_A_PAGE = 15

Read = Callable[..., Context | None]
"""Gives a page's context, or None if what it is about has gone."""


def _organisers_page(template: str) -> Callable[[Read], Callable[..., HttpResponse]]:
    def decorate(read: Read) -> Callable[..., HttpResponse]:
        @login_required
        @require_http_methods(["GET", "HEAD", "POST"])
        @never_cache
        @wraps(read)
        def view(request: HttpRequest, public_id: str, **which: int) -> HttpResponse:
            def show(request: HttpRequest, event: Event, why: Refused | None) -> HttpResponse:
                try:
                    require_organiser(player_or_new_guest(request), event)
                except Refused as refusal:
                    return page.show(request, event, refusal)
                context = read(request, event, **which)
                if context is None:
                    return page.show(request, event, why) if why else redirect(event)
                context |= {"event": event, "refusal": why}
                return render(request, template, context, status=why.status if why else 200)

            event = page.event_or_404(public_id)
            if request.method == "POST":
                return _press(request, event, show)
            return show(request, event, None)

        return view

    return decorate


def _press(
    request: HttpRequest, event: Event, show: Callable[[HttpRequest, Event, Refused], HttpResponse]
) -> HttpResponse:
    """Says what was done, since most of these pages look much the same afterwards."""
    theirs = event.acts.filter(by=player_or_new_guest(request))
    before = theirs.first()
    answer = button_views.press(request, event, show, then=request.get_full_path())
    if (done := theirs.first()) and done != before:
        event.refresh_from_db()
        messages.success(request, acts.lines([done], roster.read(event))[0].text)
    return answer


@_organisers_page("events/organising/tools.html")
def overview(request: HttpRequest, event: Event) -> Context:
    found = hold_ups.read(event, roster.read(event))
    return {
        "page": Paginator(found, HOLD_UPS_ON_A_PAGE).get_page(request.GET.get("page")),
        "organisers": list(event.organisers.order_by("username")),
    }


@_organisers_page("events/organising/entries.html")
def entries(request: HttpRequest, event: Event) -> Context:
    found = tools.entries_named(roster.read(event), request.GET.get("q", ""))
    return {"page": Paginator(found, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))}


@_organisers_page("events/organising/entry.html")
def entry(request: HttpRequest, event: Event, pk: int) -> Context | None:
    found = event.entries.filter(pk=pk).first()
    return tools.entry_page(event, found) if found else None


@_organisers_page("events/organising/matches.html")
def matches(request: HttpRequest, event: Event) -> Context:
    sides = roster.read(event)
    found = tools.ties_named(event, sides, request.GET.get("q", ""))
    shown = Paginator(found, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    return {"page": shown, "rows": [tools.Meeting.of(tie, sides) for tie in shown]}


@_organisers_page("events/organising/match.html")
def match(request: HttpRequest, event: Event, pk: int) -> Context | None:
    found = event.ties.filter(pk=pk).first()
    return tools.tie_page(event, found, request.POST.dict()) if found else None
