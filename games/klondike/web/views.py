from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.current_player import current_player, player_or_new_guest
from accounts.preferences import preferences_of, save_preferences
from accounts.prepared_queries import Prepared
from accounts.refusals import Refused
from games import inputs, seals, store
from games.engine.fields import MAX_MOVES
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import parse_move
from games.engine.klondike.rules import CHOICES, Rules, parse_rules
from games.klondike.contests import challenges
from games.klondike.display import words
from games.klondike.display.board import board
from games.klondike.play import dealing, moving, ranking
from games.klondike.play.referee import REFEREE, ran_out_of_time, record_of, rules_of
from games.klondike.web import daily_views, questions
from games.models import DEAL_KINDS, Game, Kind
from games.responses import (
    board_response,
    record_download,
    refusal_context,
    wants_partial,
)

_SWITCH = {"on": True, "off": False, "true": True, "false": False, "1": True, "0": False}
_JUST_WON = "klondike_just_won"

_games_called = Prepared(lambda name: Game.objects.filter(kind=Kind.KLONDIKE, public_id=name))


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "klondike/index.html")


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    rules = inputs.rules(request.POST, parse_rules, CHOICES)
    agreed = questions.agreed_to_lose(request)
    return _dealt(
        request,
        rules,
        lambda kind, casual: dealing.deal_new(
            player_or_new_guest(request), rules, kind, agreed, casual
        ),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play(request: HttpRequest, public_id: str) -> HttpResponse:
    if request.method == "POST":
        return answer_move(request, public_id, lambda game: _make_move(request, game))
    game = find_game(public_id)
    return _show(request, game, store.Played(REFEREE.load(game), ()))


@require_POST
def give_up(request: HttpRequest, public_id: str) -> HttpResponse:
    game = find_game(public_id)
    moving.give_up(current_player(request), game)
    if inputs.is_on(request.POST, "review"):
        return redirect("klondike:review", public_id)
    return redirect(game)


@require_POST
def restart(request: HttpRequest, public_id: str) -> HttpResponse:
    moves = inputs.number(request.POST, "at", MAX_MOVES) if request.POST.get("at") else 0
    game, agreed = find_game(public_id), questions.agreed_to_lose(request)
    with _telling_of_losses(request, [game]):
        try:
            return redirect(dealing.restart(current_player(request), game, moves, agreed))
        except dealing.WouldLose as question:
            return questions.about_losing(request, question.game, is_restart=True)


@require_POST
def deal_another(request: HttpRequest, public_id: str) -> HttpResponse:
    game, player = find_game(public_id), current_player(request)
    agreed = questions.agreed_to_lose(request)
    with _telling_of_losses(request, [game] if game.unranked else []):
        return _dealt(
            request,
            rules_of(game),
            lambda kind, casual: dealing.deal_another(player, game, kind, agreed, casual),
        )


@require_POST
def play_record(request: HttpRequest, public_id: str) -> HttpResponse:
    player, version = current_player(request), inputs.version(request.POST)
    return answer_move(request, public_id, lambda game: moving.play_record(player, game, version))


@require_safe
def record(request: HttpRequest, public_id: str) -> HttpResponse:
    return record_download(find_game(public_id), record_of)


def find_game(public_id: str) -> Game:
    if found := _games_called(public_id):
        return found[0]
    raise Http404


def answer_move(
    request: HttpRequest, public_id: str, move: Callable[[Game], store.Played[Klondike]]
) -> HttpResponse:
    game = find_game(public_id)
    try:
        played = move(game)
    except Refused as refusal:
        game = find_game(public_id)
        return _show(request, game, store.Played(REFEREE.load(game), ()), refusal)
    if wants_partial(request):
        return _show(request, game, played)
    if played.state.is_won:
        request.session[_JUST_WON] = public_id
    return redirect(game)


def page_context(
    request: HttpRequest, game: Game, played: store.Played[Klondike]
) -> dict[str, Any]:
    """The board's, and what only the page around it needs."""
    is_challenge = not game.is_over and ranking.answers_a_challenge(game)
    return _board_context(request, game, played) | {"is_challenge": is_challenge}


def _board_context(
    request: HttpRequest, game: Game, played: store.Played[Klondike]
) -> dict[str, Any]:
    player = current_player(request)
    is_player = store.seat_of(game, player) is not None
    if not is_player:
        seals.require_open(game, seals.Use.WATCHING)
    context = board(game, played.state, is_player, played.entries)
    if not game.is_over:
        return context
    result = game.results.filter(voided=False).first()
    if is_player and result:
        context |= daily_views.result_context(request, result)
        context["is_first_look"] = _is_first_look(request, game)
    challenge = challenges.answered_by(game)
    return context | {
        "counts": result is not None,
        "challenge": challenge and challenge.get_absolute_url(),
        "ran_out_of_time": ran_out_of_time(game),
    }


def _is_first_look(request: HttpRequest, game: Game) -> bool:
    """A result first comes to an open page, or else with the page after the winning move."""
    if request.session.get(_JUST_WON) == game.public_id:
        del request.session[_JUST_WON]
        return True
    return wants_partial(request)


def _dealt(request: HttpRequest, rules: Rules, deal: Callable[[str, bool], Game]) -> HttpResponse:
    """Deal the kind that the form asks for, casual or ranked. Both choices are remembered."""
    player = current_player(request)
    usual = preferences_of(player)
    kind = inputs.choice(request.POST, "deal", DEAL_KINDS, default=usual["deals"])
    chosen: dict[str, Any] = {"deals": kind}
    if request.POST.get("ranked"):
        chosen["ranked"] = _SWITCH[inputs.choice(request.POST, "ranked", _SWITCH)]
    # A script that says nothing gets a ranked game, whatever its player last chose on the site.
    is_ranked = chosen.get("ranked", usual["ranked"] or not questions.may_ask(request))
    with _telling_of_losses(request, dealing.open_attempts(player, rules) if player else []):
        try:
            game = deal(kind, not is_ranked)
        except dealing.WouldLose as question:
            return questions.about_losing(request, question.game)
    if usual | chosen != usual:
        save_preferences(player_or_new_guest(request), chosen)
    if game.category != kind:
        told = _("No deal of that kind was ready, so this is another: %(kind)s.")
        messages.warning(request, told % {"kind": game.get_category_display()})
    return redirect(game)


@contextmanager
def _telling_of_losses(request: HttpRequest, games: Iterable[Game]) -> Iterator[None]:
    """Say so if any of these games is given up meanwhile, and that matters."""
    were_open = [game.pk for game in games if not game.is_over]
    yield
    for game in Game.objects.filter(pk__in=were_open).exclude(ended_at=None):
        if told := words.given_up(game):
            messages.info(request, told)


def _make_move(request: HttpRequest, game: Game) -> store.Played[Klondike]:
    player, version = current_player(request), inputs.version(request.POST)
    if inputs.is_on(request.POST, "finish"):
        return moving.finish(player, game, version)
    move = inputs.parsed(parse_move, inputs.field(request.POST, "move"))
    auto_play, agrees = (inputs.is_on(request.POST, name) for name in ("auto_play", "agree"))
    goes_casual = request.POST.get("agree") == "casual"
    played = moving.move(player, game, version, move, auto_play, agrees or goes_casual)
    if player and goes_casual:
        # This game stays ranked, or the switch would be a way out of every loss.
        save_preferences(player, {"ranked": False})
    return played


def _show(
    request: HttpRequest, game: Game, played: store.Played[Klondike], refusal: Refused | None = None
) -> HttpResponse:
    refused, status = refusal_context(refusal), refusal.status if refusal else 200
    if wants_partial(request):
        context = _board_context(request, game, played) | refused
        return board_response(request, "klondike/display/board.jinja", context, status)
    context = page_context(request, game, played) | refused
    return render(request, "klondike/game.html", context, status=status)
