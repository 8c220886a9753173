"""Answers that both games' views give."""

from collections.abc import Callable
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.refusals import NotAllowed, Refused
from games import seals
from games.board_templates import Context, draw
from games.engine.fields import Json
from games.models import Game
from games.unfinished import MustAsk, Unfinished

_SVG = '<svg xmlns="http://www.w3.org/2000/svg"'


def wants_partial(request: HttpRequest) -> bool:
    """Whether htmx asked, by django-htmx's middleware, and so wants only the board."""
    return bool(getattr(request, "htmx", False))


def board_response(request: HttpRequest, name: str, context: Context, status: int) -> HttpResponse:
    return HttpResponse(draw(name, context | {"csrf_token": get_token(request)}), status=status)


def link_to_share(request: HttpRequest, path: str) -> str:
    """Someone at 127.0.0.1 needs a link that works on a friend's phone."""
    link = request.build_absolute_uri(path)
    is_local = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    return settings.NETWORK_ORIGIN + path if is_local and settings.NETWORK_ORIGIN else link


def fields_sent(request: HttpRequest) -> list[tuple[str, str]]:
    """For `question.html`, which sends the same form again with a token of its own."""
    fields = (field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    return [(name, value) for name, values in fields for value in values]


def dismissal(
    request: HttpRequest, dismiss: Callable[[str], str], describe: Callable[[], Unfinished]
) -> HttpResponse:
    """Dismiss a game and go back to its list, or else ask first."""
    back = request.POST.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("home")
    try:
        messages.info(request, dismiss(request.POST.get("agree", "")))
    except MustAsk as question:
        context = {"cost": str(question), "key": question.key, "game": describe(), "back": back}
        return render(request, "games/dismiss_question.html", context | {"sent": [("next", back)]})
    return HttpResponseRedirect(back)


def refusal_context(refusal: Refused | None) -> dict[str, str]:
    """For `games/refusal.jinja`: the sentence for the player, and its kind for scripts."""
    return {"refusal": str(refusal), "refusal_kind": type(refusal).__name__} if refusal else {}


def record_download(game: Game | None, record_of: Callable[[Game], Json]) -> HttpResponse:
    if game is None or not game.is_over:
        raise NotAllowed(_("A record shows every card, so it opens when the game is over."))
    seals.require_open(game, seals.Use.RECORD)
    response = JsonResponse(record_of(game))
    response["Content-Disposition"] = f'inline; filename="{game.kind}-{game.public_id}.json"'
    return response


def qr_picture(link: str) -> HttpResponse:
    drawing = segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True)
    return HttpResponse(drawing.replace("<svg", _SVG, 1), "image/svg+xml")
