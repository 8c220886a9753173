from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import friends, presence
from accounts.current_player import current_player, player_or_new_guest
from accounts.refusals import Refused, Unreadable
from games import inputs, outages
from games.engine.klondike.rules import PRESETS
from games.klondike.display import words
from games.klondike.models import Race
from games.klondike.races import display, lobby, matchmaking, running
from games.responses import link_to_share, wants_partial

LIMITS_OFFERED = (3, 5, lobby.USUAL_MINUTES, 20)

BUTTONS: dict[str, Callable[[HttpRequest, Race], Race | None]] = {
    "join": lambda request, race: lobby.join(player_or_new_guest(request), race),
    "leave": lambda request, race: lobby.leave(current_player(request), race),
    "start": lambda request, race: lobby.start(current_player(request), race),
    "computer": lambda request, race: matchmaking.race_the_computer(current_player(request), race),
    "rematch": lambda request, race: lobby.rematch(current_player(request), race),
}
"""What each value of `do` does. One that gives a race leads to it."""


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "presets": words.PRESET_NAMES,
        "quick_rules": words.PRESET_NAMES[matchmaking.PRESET],
        "limits": LIMITS_OFFERED,
        "usual_limit": lobby.USUAL_MINUTES,
    }
    return render(request, "klondike/races/index.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    """Someone who had to log in first comes back with a GET."""
    if request.method != "POST":
        return redirect("race:index")
    preset = inputs.choice(request.POST, "rules", PRESETS)
    return redirect(lobby.create(player_or_new_guest(request), preset, _minutes(request)))


@require_POST
def race_now(request: HttpRequest) -> HttpResponse:
    return redirect(matchmaking.seek(player_or_new_guest(request)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, public_id: str) -> HttpResponse:
    race, player = _find(public_id), current_player(request)
    if race.is_called_off and race.sequel and race.sequel.racer_for(player):
        return redirect(race.sequel)
    try:
        if request.method == "POST":
            return _press(request, race)
        if player and race.racer_for(player):
            presence.mark(player.pk, race.place)
            if race.is_quick and race.is_waiting:
                return _show(request, matchmaking.look_for_a_rival(player, race), public_id)
    except Refused as refusal:
        return _show(request, _find(public_id), public_id, refusal)
    return _show(request, race, public_id)


@require_safe
@never_cache
def strip(request: HttpRequest, public_id: str) -> HttpResponse:
    context = display.summary(_find(public_id), current_player(request))
    return render(request, "klondike/races/strip.html", context)


def _find(public_id: str) -> Race:
    race = get_object_or_404(Race.objects.select_related("contest"), public_id=public_id)
    if not outages.is_owed_for():
        running.catch_up(race)
    return race


def _press(request: HttpRequest, race: Race) -> HttpResponse:
    if name := request.POST.get("invite"):
        lobby.invite(current_player(request), race, friends.find_account(name))
        return redirect(race)
    button = inputs.choice(request.POST, "do", BUTTONS)
    led_to = BUTTONS[button](request, race)
    return redirect("race:index" if button == "leave" else led_to or race)


def _show(
    request: HttpRequest, race: Race, asked_for: str, refusal: Refused | None = None
) -> HttpResponse:
    if race.public_id != asked_for:
        return redirect(race)
    context = display.page(race, current_player(request))
    context |= {"link": link_to_share(request, race.get_absolute_url()), "refusal": refusal}
    template = "klondike/races/race.html" if wants_partial(request) else "klondike/races/page.html"
    return render(request, template, context, status=refusal.status if refusal else 200)


def _minutes(request: HttpRequest) -> int:
    text = request.POST.get("minutes", "").strip() or str(lobby.USUAL_MINUTES)
    if text.isdecimal() and len(text) < 12 and 1 <= int(text) <= lobby.MOST_MINUTES:
        return int(text)
    why = _("The time limit must be a whole number of minutes, from 1 to %(most)s.")
    raise Unreadable(why % {"most": lobby.MOST_MINUTES})
