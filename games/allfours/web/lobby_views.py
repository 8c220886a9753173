"""The pages from which a table is found or opened."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import throttle
from accounts.current_player import player_or_new_guest
from accounts.models import User
from accounts.refusals import Refused, Unreadable
from accounts.site import redirect_to_join
from games import inputs
from games.ai.allfours.bots import Level
from games.allfours.display.board import board_for
from games.allfours.table import lobby, options, seating
from games.board_templates import Context
from games.engine.allfours.rules import Rules


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return _index(request)


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    return render(request, "allfours/table/lobby.html", _listing())


@require_safe
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    network = throttle.network_of(request.META["REMOTE_ADDR"])
    try:
        return redirect(lobby.find_by_code(request.GET.get("code", ""), network))
    except Refused as refusal:
        return _index(request, refusal)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    sent = request.POST
    chosen, bots = options.read(sent), sent.get("bots") or "0"
    others = chosen.rules.seats[1:]
    if bots == str(len(others)):
        levels = {seat: options.read_level(sent, seat) for seat in others}
        player = player_or_new_guest(request)
        return redirect(seating.open_practice_table(player, chosen, levels))
    if bots != "0" and not chosen.rules.has_partners:
        raise Unreadable(_("A table for two opens with 1 bot or with none."))
    if bots != "0":
        raise Unreadable(_("A table opens with 3 bots or with none. Its host can add more there."))
    if not isinstance(request.user, User):
        return redirect_to_login(_index_for(chosen.rules))
    return redirect(seating.open_table(request.user, chosen))


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    levels = {1: Level.BEGINNER, 2: Level.CLUB, 3: Level.CLUB}
    player, chosen = player_or_new_guest(request), options.Choices(Rules())
    return redirect(seating.open_practice_table(player, chosen, levels, guided=True))


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    rules = options.read_rules(request.POST)
    if not isinstance(request.user, User):
        return redirect_to_join(_index_for(rules))
    find = lobby.wait_for_partner if inputs.is_on(request.POST, "partner") else lobby.play_now
    return redirect(find(request.user, rules))


def _index(request: HttpRequest, refusal: Refused | None = None) -> HttpResponse:
    rules = Rules(players=options.read_players(request.GET))
    context = _listing() | {
        "rules": rules,
        "here": _index_for(rules),
        "form": options.OptionsForm.showing(options.Choices(rules, rated=True)),
        "bots_form": options.BotsForm() if rules.has_partners else options.OpponentForm(),
        "bots": len(rules.seats[1:]),
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    return render(request, "allfours/index.html", context, status=status)


def _index_for(rules: Rules) -> str:
    return reverse("allfours:index", query={} if rules.has_partners else {"players": rules.players})


def _listing() -> Context:
    return {
        "waiting": [board_for(table, None) for table in lobby.waiting_tables()],
        "playing": [board_for(table, None) for table in lobby.games_to_watch()],
    }
