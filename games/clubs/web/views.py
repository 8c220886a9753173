from __future__ import annotations

from functools import partial
from typing import Any

import segno
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusals import NotAllowed
from games.clubs import directory
from games.clubs.forms import AnnouncementForm
from games.clubs.membership import joining, roles
from games.clubs.membership.guards import require_open
from games.clubs.models import Club, Joining, Outsider, Role
from games.clubs.web.pages import Context, club_page
from games.responses import link_to_share

PAGE_SIZE = 30
LATEST_ANNOUNCEMENTS = 2
ORGANISERS_SHOWN = 6

Kind = Outsider.Kind


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    viewer, typed = request.user.pk, request.GET.get("q", "")
    context = {
        "mine": directory.clubs_of(viewer, viewer),
        "invitations": directory.waiting_on(viewer, Kind.INVITED),
        "requests": directory.waiting_on(viewer, Kind.ASKED),
        "page": _paged(request, directory.other_clubs(viewer, typed)),
        "typed": typed,
    }
    return render(request, "clubs/index.html", context)


@club_page("clubs/club.html")
def home(request: HttpRequest, club: Club) -> Context:
    viewer, key = request.user.pk, request.GET.get("key", "")
    if club.closed_at:
        return {}
    standing = joining.standing_of(viewer, club)
    context: Context = {"standing": standing, "key": key}
    context["may_walk_in"] = joining.may_walk_in(club, standing, key)
    if not club.is_shown_to(viewer):
        return context
    latest = club.announcements.select_related("author")[: LATEST_ANNOUNCEMENTS + 1]
    context |= {
        "is_shown": True,
        "size": club.members.count(),
        "organisers": directory.members_of(club).exclude(role=Role.MEMBER)[:ORGANISERS_SHOWN],
        "has_another_owner": partial(roles.has_another_owner, club, viewer),
        "asking": directory.outsiders_of(club, Kind.ASKED),
        "announcements": latest,
        "most_announcements": LATEST_ANNOUNCEMENTS,
        "form": AnnouncementForm(initial=request.POST.dict()),
    }
    return context


@club_page("clubs/members.html")
def members(request: HttpRequest, club: Club) -> Context:
    require_open(club)
    if not club.is_shown_to(request.user.pk):
        raise NotAllowed(_("Only this club’s members can see who is in it."))
    typed = request.GET.get("q", "")
    outsiders = {kind.value: directory.outsiders_of(club, kind, typed)[:PAGE_SIZE] for kind in Kind}
    page = _paged(request, directory.members_of(club, typed))
    return {"page": page, "typed": typed, **outsiders}


@club_page("clubs/announcements.html")
def announcements(request: HttpRequest, club: Club) -> Context:
    require_open(club)
    if not (club.role_of(request.user.pk) or request.user.has_perm("clubs.view_announcement")):
        raise NotAllowed(_("Only this club’s members can read its announcements."))
    return {"page": _paged(request, club.announcements.select_related("author"))}


@club_page("clubs/invite.html")
def invite(request: HttpRequest, club: Club) -> Context:
    """Only organisers are given the key, and only where it is needed."""
    require_open(club)
    has_key = club.joining != Joining.OPEN and club.is_run_by(request.user.pk)
    if club.joining == Joining.INVITATION and not has_key:
        raise NotAllowed(_("Only this club’s organisers can invite people."))
    path = club.get_absolute_url() + (f"?key={club.invitation_key}" if has_key else "")
    link = link_to_share(request, path)
    return {
        "link": link,
        "has_key": has_key,
        "qr_code": segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True),
        "typed": request.POST.get("player", ""),
    }


def _paged(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
