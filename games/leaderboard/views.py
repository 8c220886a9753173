from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.sessions import current_player
from games.leaderboard.standings import standings
from games.models import Kind, Result

KLONDIKE_PRESETS = ("relaxed-1", "relaxed-3", "classic-1", "classic-3")
ROWS = 50
ROWS_IN_OVERVIEW = 10


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "klondike": _klondike_boards(request, ROWS_IN_OVERVIEW),
        "allfours": _board(request, Kind.ALL_FOURS, None, ROWS_IN_OVERVIEW),
    }
    return render(request, "leaderboard/boards.html", context)


@require_safe
def klondike(request: HttpRequest) -> HttpResponse:
    context = {"klondike": _klondike_boards(request, ROWS)}
    return render(request, "leaderboard/boards.html", context)


@require_safe
def allfours(request: HttpRequest) -> HttpResponse:
    context = {"allfours": _board(request, Kind.ALL_FOURS, None, ROWS)}
    return render(request, "leaderboard/boards.html", context)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    results = Result.objects.filter(user=player) if player else Result.objects.none()
    results = results.select_related("game").defer("game__snapshot", "game__opening")
    page = Paginator(results.order_by("-ended_at"), ROWS).get_page(request.GET.get("page"))
    return render(request, "leaderboard/history.html", {"page": page})


def _klondike_boards(request: HttpRequest, rows: int) -> list[dict[str, Any]]:
    return [_board(request, Kind.KLONDIKE, preset, rows) for preset in KLONDIKE_PRESETS]


def _board(request: HttpRequest, kind: Kind, preset: str | None, rows: int) -> dict[str, Any]:
    """The leaders, and below them the reader if they are further down."""
    everyone = standings(kind, preset)
    mine = [row for row in everyone[rows:] if row.user_id == request.user.pk]
    return {"preset": preset, "rows": everyone[:rows] + mine}
