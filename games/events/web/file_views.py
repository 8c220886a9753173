"""An event's results, dates and link, as files."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.admin.spreadsheets import csv_download
from games.events.display.public import calendar, files
from games.events.models import Format
from games.events.web.page import event_or_404
from games.responses import link_to_share, qr_picture


@require_safe
@never_cache
def results_json(request: HttpRequest, public_id: str) -> HttpResponse:
    return HttpResponse(files.results_json(event_or_404(public_id)), "application/json")


@require_safe
@never_cache
def results_csv(request: HttpRequest, public_id: str) -> StreamingHttpResponse:
    rows = files.match_rows(event_or_404(public_id))
    return csv_download(f"results-{public_id}", files.MATCH_COLUMNS, rows)


@require_safe
@never_cache
def standings_csv(request: HttpRequest, public_id: str) -> StreamingHttpResponse:
    event, name = event_or_404(public_id), f"standings-{public_id}"
    if event.format == Format.LIME:
        return csv_download(name, files.TALLY_COLUMNS, files.tally_rows(event))
    return csv_download(name, files.STANDING_COLUMNS, files.standing_rows(event))


@require_safe
@never_cache
def calendar_file(request: HttpRequest, public_id: str) -> HttpResponse:
    event = event_or_404(public_id)
    written = calendar.file(event, link_to_share(request, event.get_absolute_url()))
    headers = {"Content-Disposition": f'attachment; filename="event-{public_id}.ics"'}
    return HttpResponse(written, "text/calendar; charset=utf-8", headers=headers)


@require_safe
@cache_control(max_age=600, private=True)
def qr_code(request: HttpRequest, public_id: str) -> HttpResponse:
    link = link_to_share(request, event_or_404(public_id).get_absolute_url())
    return qr_picture(link)
