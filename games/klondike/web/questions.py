"""Pages that ask before a form does what cannot be undone, and then send that form again.

The site's own forms carry `ask=on`. A script leaves that out, and is asked nothing.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import inputs
from games.engine.klondike.sight import sight_of
from games.klondike.display import words
from games.klondike.play import dealing
from games.klondike.play.referee import REFEREE
from games.models import Game
from games.responses import fields_sent


def may_ask(request: HttpRequest) -> bool:
    return inputs.is_on(request.POST, "ask")


def agreed_to_lose(request: HttpRequest) -> dealing.Agreed:
    """The answer names its game, so a question left open cannot cost a later one."""
    return request.POST.getlist("give_up") if may_ask(request) else None


def about_losing(request: HttpRequest, game: Game, is_restart: bool = False) -> HttpResponse:
    sight = sight_of(REFEREE.load(game))
    context = {
        "id": game.public_id,
        "name": words.name_of(sight.rules),
        "home": sight.cards_home,
        "is_ranked": not game.unranked,
        "is_restart": is_restart,
    }
    return _ask(request, "klondike/give_up_question.html", context)


def about_the_daily(request: HttpRequest) -> HttpResponse:
    return _ask(request, "klondike/contests/daily_question.html", {})


def _ask(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, context | {"sent": fields_sent(request)})
