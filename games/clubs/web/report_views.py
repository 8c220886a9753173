from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from accounts.report_views import report_page
from games.clubs.membership.guards import require_member, require_open
from games.clubs.web.pages import club_or_404


def club(request: HttpRequest, public_id: str) -> HttpResponse:
    found = club_or_404(public_id)
    require_open(found)
    return report_page(request, found, f"{found.name}\n{found.description}", found.written_by)


@login_required
def announcement(request: HttpRequest, public_id: str, number: int) -> HttpResponse:
    its_club = club_or_404(public_id)
    require_member(cast(User, request.user), its_club)
    found = its_club.announcements.filter(pk=number).first()
    if found is None:
        raise Refused(_("That announcement has already been removed."))
    return report_page(request, found, found.text, found.author)
