"""Challenging another club, and answering a challenge."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.current_player import player_or_new_guest
from accounts.models import User
from accounts.refusals import Refused
from games import inputs
from games.clubs import directory
from games.clubs.models import Club
from games.clubs.play.tables import require_organiser
from games.events.actions import challenges
from games.events.models import Answer, ClubChallenge
from games.events.web.forms.challenge import ChallengeForm

CLUBS_OFFERED = 20


@login_required
@require_http_methods(["GET", "HEAD"])
def choose(request: HttpRequest, home_id: str) -> HttpResponse:
    home, typed = get_object_or_404(Club, public_id=home_id), request.GET.get("q", "")
    require_organiser(player_or_new_guest(request), home)
    others = (
        directory.open_clubs().exclude(pk=home.pk).filter(directory.matching("name_key", typed))
    )
    found = list(others[: CLUBS_OFFERED + 1])
    context = {"club": home, "typed": typed, "others": found[:CLUBS_OFFERED]}
    context["has_more"] = len(found) > CLUBS_OFFERED
    return render(request, "events/challenges/choose.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def propose(request: HttpRequest, home_id: str, away_id: str) -> HttpResponse:
    home, away = (get_object_or_404(Club, public_id=each) for each in (home_id, away_id))
    organiser, refusal = player_or_new_guest(request), None
    require_organiser(organiser, home)
    played = ClubChallenge.objects.filter(home__in=(home, away), away__in=(home, away))
    last = played.filter(answer=Answer.ACCEPTED).last()
    form = ChallengeForm(request.POST if request.method == "POST" else None, last)
    try:
        if form.is_valid():
            challenges.challenge(organiser, home, away, form.terms())
            return redirect(f"{home.get_absolute_url()}#events")
    except Refused as why:
        refusal = why
    status = refusal.status if refusal else 400 if form.errors else 200
    context = {"club": home, "away": away, "form": form, "refusal": refusal}
    return render(request, "events/challenges/propose.html", context, status=status)


@require_POST
def answer(request: HttpRequest, public_id: str) -> HttpResponse:
    offer = get_object_or_404(ClubChallenge, public_id=public_id)
    button = inputs.choice(request.POST, "do", ("accept", "decline", "withdraw"))
    own = offer.home if button == "withdraw" else offer.away
    if not isinstance(request.user, User):
        return redirect_to_login(own.get_absolute_url())
    if button == "accept":
        return redirect(challenges.accept(request.user, offer))
    if button == "decline":
        challenges.decline(request.user, offer)
        messages.success(request, _("The challenge is declined."))
    else:
        challenges.withdraw(request.user, offer)
        messages.success(request, _("The challenge is withdrawn."))
    return redirect(own)
