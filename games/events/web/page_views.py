"""The pages and files that anyone with an event's address may read."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.events.display import files
from games.events.models import Event
from games.events.web import button_views, page


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    mine = Event.objects.filter(organisers=request.user.pk or 0)
    return render(request, "events/index.html", {"mine": mine})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def event(request: HttpRequest, public_id: str) -> HttpResponse:
    if request.method == "POST":
        return button_views.press(request, page.event_or_404(public_id))
    return page.show(request, page.event_or_404(public_id))


@require_safe
@never_cache
def results_json(request: HttpRequest, public_id: str) -> HttpResponse:
    return JsonResponse(files.results(page.event_or_404(public_id)))
