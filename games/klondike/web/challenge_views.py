from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.current_player import current_player, player_or_new_guest
from games.klondike.contests import challenge_notices, challenge_results, challenges
from games.klondike.display import words
from games.klondike.models import Challenge
from games.klondike.play.referee import rules_of
from games.klondike.web.views import find_game
from games.responses import link_to_share


@require_POST
def issue(request: HttpRequest, public_id: str) -> HttpResponse:
    return redirect(challenges.issue(current_player(request), find_game(public_id)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, public_id: str) -> HttpResponse:
    challenge = get_object_or_404(Challenge.objects.select_related("game"), public_id=public_id)
    if request.method == "POST":
        return redirect(challenges.accept(player_or_new_guest(request), challenge))
    if (original := challenges.original(challenge)) != challenge:
        return redirect(original)
    player = current_player(request)
    mine = challenges.game_of(player, challenge)
    if player and mine and request.method == "GET":
        challenge_notices.mark_seen(player, challenge)
    entrants = challenges.side_by_side(challenge, mine)
    context = {
        "name": words.name_of(rules_of(challenge.game)),
        "link": link_to_share(request, request.path),
        "mine": mine,
        "is_challenger": mine == challenge.game,
        "challenger": entrants[0]["player"],
        "was_practised": challenges.was_practised(challenge),
        "entrants": challenge_results.in_order(entrants),
        "not_shown": 1 + challenges.first_tries(challenge).count() - len(entrants),
    }
    return render(request, "klondike/contests/challenge.html", context)


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    found = challenges.joined_by(player) if player else Challenge.objects.order_by("pk").none()
    page = Paginator(found, challenge_results.AT_A_TIME).get_page(request.GET.get("page"))
    listed = challenge_results.summaries(player, page) if player else []
    return render(request, "klondike/contests/challenges.html", {"page": page, "listed": listed})
