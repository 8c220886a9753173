"""A club's tables, house rules and standings."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.refusals import NotAllowed
from games import inputs, marks
from games.allfours.table import options
from games.board_templates import Context
from games.clubs.models import Club
from games.clubs.play import panels, tables

STANDINGS_ON_A_PAGE = 50


@require_safe
@never_cache
def activity(request: HttpRequest, public_id: str) -> HttpResponse:
    context = panels.activity_at(_shown_club(request, public_id), _viewer(request))
    return render(request, "clubs/activity.html", context)


@require_POST
def open_table(request: HttpRequest, public_id: str) -> HttpResponse:
    club, host, sent = _club(public_id), _viewer(request), request.POST
    if host is None:
        return redirect_to_login(club.get_absolute_url())
    chosen = options.read(sent) if "rules" in sent else tables.house_choices(club)
    return redirect(tables.open_table(host, club, chosen, inputs.is_on(sent, "members_only")))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def house_rules(request: HttpRequest, public_id: str) -> HttpResponse:
    club, organiser = _club(public_id), _viewer(request)
    if organiser is None:
        return redirect_to_login(request.path)
    if request.method == "POST":
        choices, seen = options.read(request.POST), marks.seen_in(request.POST)
        try:
            tables.set_house_choices(organiser, club, choices, seen)
        except marks.Overtaken as refusal:
            context = _house_rules_of(_club(public_id)) | {"refusal": refusal}
            return render(request, "clubs/house_rules.html", context, status=refusal.status)
        messages.success(request, _("The house rules are saved."))
        return redirect(club)
    tables.require_organiser(organiser, club)
    return render(request, "clubs/house_rules.html", _house_rules_of(club))


@require_safe
@never_cache
def standings(request: HttpRequest, public_id: str) -> HttpResponse:
    period, page = request.GET.get("period"), request.GET.get("page")
    club, viewer = _shown_club(request, public_id), _viewer(request)
    context = panels.standings_of(club, viewer, period, STANDINGS_ON_A_PAGE, page)
    return render(request, "clubs/all_standings.html", context)


def _house_rules_of(club: Club) -> Context:
    return panels.house_rules_of(club) | {"seen": marks.of(club.table_choices)}


def _club(public_id: str) -> Club:
    return get_object_or_404(Club, public_id=public_id, closed_at=None)


def _shown_club(request: HttpRequest, public_id: str) -> Club:
    club = _club(public_id)
    if not club.is_shown_to(request.user.pk):
        raise NotAllowed(_("Only this club’s members can see who is in it."))
    return club


def _viewer(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
