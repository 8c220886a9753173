from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current_player import current_player
from accounts.models import User
from games import inputs
from games.leaderboard.achievements.medals import medals_of
from games.leaderboard.pages.selection import page_number
from games.leaderboard.profile import profiles
from games.leaderboard.profile.history import history_of
from games.leaderboard.profile.statistics import statistics_of
from games.models import Kind


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = profiles.find_player(name)
    context = _history(request, player) | profiles.profile_of(player, current_player(request))
    return render(request, "leaderboard/profile.html", context)


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    """The reader's own games. A guest has these too."""
    context = _history(request, current_player(request))
    return render(request, "leaderboard/own/history.html", context)


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    context = statistics_of(current_player(request), request.GET)
    return render(request, "leaderboard/own/statistics.html", context)


@require_safe
@never_cache
def achievements(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    medals = medals_of(player.pk if player else None)
    games = [(kind, [each for each in medals if each.achievement.kind == kind]) for kind in Kind]
    shelves = [(kind, shelf, sum(bool(each.result) for each in shelf)) for kind, shelf in games]
    return render(request, "leaderboard/own/achievements.html", {"shelves": shelves})


def _history(request: HttpRequest, player: User | None) -> dict[str, Any]:
    kind = inputs.choice(request.GET, "game", Kind.values) if request.GET.get("game") else ""
    found = history_of(player, current_player(request), page_number(request.GET), kind)
    return {"history": found, "game": kind}
