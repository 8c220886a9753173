"""A finished match's page, which is for sharing, and its picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts import site
from accounts.languages import site_language
from games.allfours.display.match_picture import SIZE, picture_of
from games.allfours.display.match_report import Report, report_on, reportable
from games.responses import link_to_share


@require_safe
def page(request: HttpRequest, public_id: str) -> HttpResponse:
    context = {
        "report": _report(public_id),
        "link": link_to_share(request, request.path),
        "picture": link_to_share(request, reverse("allfours:match_picture", args=[public_id])),
        "picture_size": SIZE,
    }
    return render(request, "allfours/match.html", context)


@require_safe
@cache_control(private=True, max_age=600)
def picture(request: HttpRequest, public_id: str) -> HttpResponse:
    with site_language():  # Its font has only Latin letters.
        drawn = picture_of(_report(public_id), site.current().name)
    return HttpResponse(drawn, content_type="image/png")


def _report(public_id: str) -> Report:
    return report_on(get_object_or_404(reportable(), public_id=public_id))
