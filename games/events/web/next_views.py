"""What a table shows one of its players once its match is over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.events.display.personal import next_match
from games.events.web import page


@require_safe
@never_cache
def after_a_match(request: HttpRequest, public_id: str) -> HttpResponse:
    reader = request.user if isinstance(request.user, User) else None
    outlook = next_match.after_a_match(page.event_or_404(public_id), reader)
    return render(request, "events/next_match.html", {"outlook": outlook, "at_table": True})
