"""A finished game's own pages. They never tell a stranger its table's address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current_player import current_player
from accounts.refusals import NotAllowed, Refused
from games import inputs, store
from games.allfours.coach import coaching, replay
from games.allfours.display import coach_words, narration
from games.allfours.models import Match
from games.allfours.play.referee import record_of
from games.board_templates import Context
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.engine.fields import MAX_MOVES
from games.models import Game, Kind
from games.responses import link_to_share, record_download, wants_partial


@require_safe
@never_cache
def page(request: HttpRequest, public_id: str) -> HttpResponse:
    game = _game(public_id)
    seat = store.seat_of(game, current_player(request))
    if seat is not None and not game.is_over:
        return redirect(game.table)
    frames = replay.frames_of(game)
    at = inputs.number(request.GET, "at", MAX_MOVES) if request.GET.get("at") else 0
    context = replay.picture(game, frames, min(at, len(frames) - 1), seat)
    if wants_partial(request):
        return render(request, "allfours/coach/replay_frame.html", context)
    context |= {
        "id": public_id,
        "url": request.path,
        "link": link_to_share(request, request.path),
        "name": narration.name_of(Rules(**game.rules)),
        "deals": replay.contents(frames),
        "is_player": seat is not None,
        "match_url": _match_url(game),
    }
    if seat is not None and "review" in request.GET:
        context |= _review(game, frames, seat)
    return render(request, "allfours/coach/replay.html", context)


@require_safe
@never_cache
def review(request: HttpRequest, public_id: str) -> HttpResponse:
    game = _game(public_id)
    seat = store.seat_of(game, current_player(request))
    if seat is None:
        raise NotAllowed(_("The coach reviews only games that you played in."))
    context = _review(game, replay.frames_of(game), seat) | {"id": public_id}
    return render(request, "allfours/coach/review.html", context)


@require_safe
def record(request: HttpRequest, public_id: str) -> HttpResponse:
    return record_download(_game(public_id), record_of)


def _game(public_id: str) -> Game:
    return get_object_or_404(Game, kind=Kind.ALL_FOURS, public_id=public_id)


def _match_url(game: Game) -> str:
    match = Match.objects.filter(games__game=game, winner__isnull=False).first()
    return match.get_absolute_url() if match else ""


def _review(game: Game, frames: list[replay.Frame], seat: int) -> Context:
    try:
        found = coaching.review(game, frames, seat, game.seating[seat].user_id)
    except Refused as refusal:
        return {"delay": str(refusal)}
    chances = {0: 0.5} | {d.at: d.judgement.chance_played for d in found.decisions}
    if (winner := frames[-1].play.winner) is not None:
        chances[len(frames) - 1] = float(winner == team_of(seat))
    return {
        "review": found,
        "last": len(frames) - 1,
        "graph": " ".join(f"{at},{100 - 100 * chance:.0f}" for at, chance in chances.items()),
        "mistakes": [
            {
                "at": mistake.at,
                "hand": mistake.hand,
                "played": coach_words.name_of(mistake.played),
                "best": coach_words.name_of(mistake.judgement.best),
                "reason": coach_words.REASONS[mistake.judgement.reason],
                "before": round(100 * mistake.judgement.chance_best),
                "after": round(100 * mistake.judgement.chance_played),
            }
            for mistake in found.mistakes
        ],
    }
