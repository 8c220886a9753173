from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.current_player import current_player
from accounts.refusals import Refused
from games import inputs, store
from games.engine.fields import MAX_MOVES
from games.klondike.display import words
from games.klondike.display.board import pointing_at
from games.klondike.help import advice, best_move, free_hint
from games.klondike.play import moving, ranking
from games.klondike.play.referee import REFEREE
from games.klondike.web.views import answer_move, find_game, page_context
from games.models import Game
from games.responses import wants_partial


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask(request: HttpRequest, public_id: str) -> HttpResponse:
    """GET asks, and is asked again while a worker thinks. POST agrees to be assisted."""
    game, player = find_game(public_id), current_player(request)
    sent = request.POST if request.method == "POST" else request.GET
    question = inputs.choice(sent, "ask", (*advice.QUESTIONS, best_move.QUESTION), default="hint")
    is_best = question == best_move.QUESTION
    again = f"{request.path}?{urlencode({'ask': question})}"
    if request.method == "POST":
        (best_move if is_best else advice).accept_help(player, game)
        if not wants_partial(request):
            return redirect(again)
    try:
        answer = (
            best_move.advise(player, game) if is_best else advice.advise(player, game, question)
        )
    except Refused as refusal:
        answer = {"kind": "refused", "reason": str(refusal)}
    answer |= {"question": question, "again": again, "is_ranked": not game.unranked}
    return _show(request, game, answer)


@require_safe
@never_cache
def hint(request: HttpRequest, public_id: str) -> HttpResponse:
    game = find_game(public_id)
    try:
        answer = free_hint.suggest(current_player(request), game, request.GET.get("after", ""))
    except Refused as refusal:
        answer = {"kind": "refused", "reason": str(refusal)}
    return _show(request, game, answer)


@require_POST
@never_cache
def go_back(request: HttpRequest, public_id: str) -> HttpResponse:
    sent, player = request.POST, current_player(request)
    return answer_move(
        request,
        public_id,
        lambda game: moving.go_back(
            player, game, inputs.version(sent), inputs.number(sent, "moves", MAX_MOVES)
        ),
    )


def _show(request: HttpRequest, game: Game, answer: dict[str, Any]) -> HttpResponse:
    if wants_partial(request):
        context = {"advice": answer, "id": game.public_id, "version": game.version}
        context["standing"] = words.standing(game)
        context["is_challenge"] = ranking.answers_a_challenge(game)
        return render(request, "klondike/help/advice.html", context)
    context = page_context(request, game, store.Played(REFEREE.load(game), ()))
    context |= {"advice": answer, "pointed": pointing_at(answer.get("move", ""))}
    return render(request, "klondike/game.html", context)
