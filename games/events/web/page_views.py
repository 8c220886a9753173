"""The pages that anyone with an event's address may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.events.display.public import common, groups, hall, lime, listing, sheet
from games.events.models import Event, Format
from games.events.web import button_views, page
from games.responses import link_to_share, wants_partial


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "events/index.html", listing.lists(request.user.pk))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def event(request: HttpRequest, public_id: str) -> HttpResponse:
    found = page.event_or_404(public_id)
    if request.method == "POST":
        return button_views.press(request, found)
    return HttpResponse(status=204) if _is_up_to_date(request, found) else page.show(request, found)


@require_safe
@never_cache
def results(request: HttpRequest, public_id: str) -> HttpResponse:
    found = page.event_or_404(public_id)
    tables = [groups.read(found, number) for number in groups.numbers(found)]
    context = {
        "link": link_to_share(request, request.path),
        "tables": [(group.name, SafeString("".join(group.lines))) for group in tables],
        "tally": found.format == Format.LIME and SafeString("".join(lime.evening(found).tally)),
        "sheet": sheet.drawn(found),
    }
    return render(request, "events/results.html", common.facts(found) | context)


@require_safe
@never_cache
def hall_screen(request: HttpRequest, public_id: str) -> HttpResponse:
    found = page.event_or_404(public_id)
    if _is_up_to_date(request, found):
        return HttpResponse(status=204)
    screens = hall.screens(found)
    shown = min(page.number_in(request, "page") or 1, len(screens))
    context = {
        "link": link_to_share(request, request.path),
        "screen": screens[shown - 1],
        "page": shown,
        "pages": len(screens),
        "next_url": f"{request.path}?page={shown % len(screens) + 1}",
    }
    name = "events/display/hall_screen.html" if wants_partial(request) else "events/hall.html"
    return render(request, name, common.facts(found) | context)


def _is_up_to_date(request: HttpRequest, found: Event) -> bool:
    """A page that has no socket polls with the revision that it has."""
    return request.headers.get("X-Revision") == str(found.revision)
