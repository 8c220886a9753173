from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current_player import current_player, who_to_charge
from accounts.refusals import TooFast
from games import inputs, store
from games.engine.fields import MAX_MOVES
from games.klondike.display import words
from games.klondike.help import review
from games.klondike.play import lanes
from games.klondike.play.referee import rules_of
from games.klondike.web.views import find_game
from games.models import Game
from games.responses import wants_partial
from games.workers import Busy


@require_safe
@never_cache
def page(request: HttpRequest, public_id: str) -> HttpResponse:
    game, sent = find_game(public_id), request.GET
    at = inputs.optional_number(sent, "at", MAX_MOVES)
    branch = inputs.optional_number(sent, "branch", MAX_MOVES)
    found = {} if wants_partial(request) else _analysis(request, game)
    at = review.move_that_mattered(found) if at is None else at
    context = review.frame(game, at, branch, who_to_charge(request)) | {"id": public_id}
    if wants_partial(request):
        return render(request, "klondike/help/review_frame.html", context)
    context |= {
        "url": request.path,
        "name": words.name_of(rules_of(game)),
        "labels": review.labels(game),
        "analysis": found,
        "lane": lanes.lane_of(game),
        "is_player": _is_player(request, game),
    }
    return render(request, "klondike/help/review.html", context)


@require_safe
@never_cache
def analysis(request: HttpRequest, public_id: str) -> HttpResponse:
    game = find_game(public_id)
    context = {
        "analysis": _analysis(request, game),
        "id": public_id,
        "is_player": _is_player(request, game),
    }
    return render(request, "klondike/help/review_analysis.html", context)


def _is_player(request: HttpRequest, game: Game) -> bool:
    return store.seat_of(game, current_player(request)) is not None


def _analysis(request: HttpRequest, game: Game) -> dict[str, Any]:
    try:
        return review.analysis(game, who_to_charge(request))
    except (Busy, TooFast) as refusal:
        return {"delay": str(refusal)}
