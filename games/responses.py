"""Answers that both games' views give."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts.refusals import NotAllowed, Refused
from games.engine.fields import Json
from games.models import Game


def wants_partial(request: HttpRequest) -> bool:
    """Whether htmx asked, by django-htmx's middleware, and so wants only the board."""
    return bool(getattr(request, "htmx", False))


def refusal_context(refusal: Refused | None) -> dict[str, str]:
    """For `games/refusal.html`: the sentence for the player, and its kind for scripts."""
    return {"refusal": str(refusal), "refusal_kind": type(refusal).__name__} if refusal else {}


def record_download(game: Game | None, record_of: Callable[[Game], Json]) -> HttpResponse:
    if game is None or not game.is_over:
        raise NotAllowed(_("A record shows every card, so it opens when the game is over."))
    response = JsonResponse(record_of(game))
    response["Content-Disposition"] = f'inline; filename="{game.kind}-{game.public_id}.json"'
    return response
