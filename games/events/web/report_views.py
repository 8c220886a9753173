from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.report_views import report_page
from games.events.models import Event


def event(request: HttpRequest, public_id: str) -> HttpResponse:
    """The organiser who was named first, usually its maker, answers for its words."""
    found = get_object_or_404(Event, public_id=public_id)
    first = Event.organisers.through.objects.filter(event=found).order_by("pk").first()
    text = f"{found.name}\n{found.description}"
    return report_page(request, found, text, first.user if first else None)
