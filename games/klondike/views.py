from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.refusals import Refused
from accounts.sessions import current_player, player_or_new_guest
from games import inputs, store
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import parse_move
from games.engine.klondike.rules import CHOICES, parse_rules
from games.klondike import actions
from games.klondike.board import board
from games.klondike.referee import REFEREE, record_of
from games.models import Game, Kind
from games.responses import record_download, refusal_context, wants_partial


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "klondike/index.html")


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    rules = inputs.rules(request.POST, parse_rules, CHOICES)
    return redirect(actions.deal(player_or_new_guest(request), rules))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play(request: HttpRequest, public_id: str) -> HttpResponse:
    game = _game(public_id)
    if request.method != "POST":
        return _show(request, game, store.Played(REFEREE.load(game), ()))
    try:
        played = _make_move(request, game)
    except Refused as refusal:
        game = _game(public_id)
        return _show(request, game, store.Played(REFEREE.load(game), ()), refusal)
    return _show(request, game, played) if wants_partial(request) else redirect(game)


@require_POST
def give_up(request: HttpRequest, public_id: str) -> HttpResponse:
    game = _game(public_id)
    actions.give_up(current_player(request), game)
    return redirect(game)


@require_POST
def deal_again(request: HttpRequest, public_id: str, same_cards: bool) -> HttpResponse:
    return redirect(actions.deal_again(current_player(request), _game(public_id), same_cards))


@require_safe
def record(request: HttpRequest, public_id: str) -> HttpResponse:
    return record_download(_game(public_id), record_of)


def _game(public_id: str) -> Game:
    games = Game.objects.filter(kind=Kind.KLONDIKE).prefetch_related("seats")
    return get_object_or_404(games, public_id=public_id)


def _make_move(request: HttpRequest, game: Game) -> store.Played[Klondike]:
    player, version = current_player(request), inputs.version(request.POST)
    if inputs.is_on(request.POST, "finish"):
        return actions.finish(player, game, version)
    move = inputs.parsed(parse_move, inputs.field(request.POST, "move"))
    return actions.move(player, game, version, move, inputs.is_on(request.POST, "auto_play"))


def _show(
    request: HttpRequest, game: Game, played: store.Played[Klondike], refusal: Refused | None = None
) -> HttpResponse:
    is_player = store.seat_of(game, current_player(request)) is not None
    context: dict[str, Any] = board(game, played.state, is_player, played.entries)
    template = "klondike/board.html" if wants_partial(request) else "klondike/game.html"
    status = refusal.status if refusal else 200
    return render(request, template, context | refusal_context(refusal), status=status)
