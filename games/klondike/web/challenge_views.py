from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.current_player import current_player, player_or_new_guest
from games.klondike.contests import challenges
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
    mine = challenges.game_of(current_player(request), challenge)
    context = {
        "name": words.name_of(rules_of(challenge.game)),
        "link": link_to_share(request, request.path),
        "mine": mine,
        "is_challenger": mine == challenge.game,
        "entrants": challenges.side_by_side(challenge, mine),
    }
    return render(request, "klondike/contests/challenge.html", context)
