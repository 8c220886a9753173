"""A table's page, and what is posted to it."""

import time
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.current_player import current_player
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from accounts.site import redirect_to_join
from games.allfours.display.board import board_for
from games.allfours.models import Table, find_table
from games.allfours.play.referee import record_of
from games.allfours.table import absence, matchmaking, options, presence, seating, summons
from games.allfours.talk import chat, phrases
from games.allfours.web import buttons
from games.responses import (
    board_response,
    link_to_share,
    record_download,
    refusal_context,
    wants_partial,
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def table(request: HttpRequest, public_id: str) -> HttpResponse:
    if request.method != "POST":
        return _show(request, public_id)
    player = current_player(request)
    return _act(request, public_id, lambda table: buttons.send_move(table, player, request.POST))


@require_POST
@never_cache
def seats(request: HttpRequest, public_id: str) -> HttpResponse:
    player = current_player(request)
    if player and not (player.is_guest and "sit" in request.POST):
        return _act(request, public_id, lambda at: buttons.send_request(at, player, request.POST))
    signup = redirect_to_join(table_or_404(public_id).get_absolute_url())
    return HttpResponseClientRedirect(signup.url) if wants_partial(request) else signup


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit_options(request: HttpRequest, public_id: str) -> HttpResponse:
    found, host = table_or_404(public_id), request.user
    if not isinstance(host, User) or host.pk != found.host_id:
        raise NotAllowed(_("Only the host can do that."))
    if request.method == "POST":
        presence.arrive(public_id, host.pk)
        seating.change_choices(host, found, options.read(request.POST))
        return redirect(found)
    form = options.OptionsForm.showing(options.Choices.of(found))
    return render(request, "allfours/table/options.html", {"form": form, "table": found})


@require_safe
def record(request: HttpRequest, public_id: str) -> HttpResponse:
    found = table_or_404(public_id)
    is_over = found.game is not None and found.game.is_over
    return record_download(found.game if is_over else found.last_game, record_of)


@require_safe
@never_cache
def summons_part(request: HttpRequest) -> HttpResponse:
    found = summons.most_urgent(request.user.pk or 0, request.GET.get("besides", ""))
    return render(request, "allfours/table/summons.html", {"summons": found})


def table_or_404(public_id: str) -> Table:
    try:
        found = find_table(public_id=public_id)
    except Table.DoesNotExist:
        raise Http404 from None
    if found.game:
        found.game.require_known_rules()
    return found


def _act(request: HttpRequest, public_id: str, action: Callable[[Table], None]) -> HttpResponse:
    found = table_or_404(public_id)
    try:
        action(found)
    except Refused as refusal:
        return _show(request, public_id, refusal)
    return _show(request, public_id) if wants_partial(request) else redirect(found)


def _show(request: HttpRequest, public_id: str, refusal: Refused | None = None) -> HttpResponse:
    found, player = table_or_404(public_id), current_player(request)
    found = absence.check_in(found, player.pk if player else None)
    if not wants_partial(request) and (elsewhere := matchmaking.destination(found, player)):
        return redirect(elsewhere)
    context = board_for(found, player) | refusal_context(refusal)
    away = " ".join(map(str, presence.away_from(found)))
    status = refusal.status if refusal else 200
    if wants_partial(request):
        response = board_response(request, context["template"], context, status)
        response["Away"] = away
        return response
    context |= {
        "invitation": link_to_share(request, context["url"]),
        "away": away,
        "now": int(time.time() * 1000),
        "phrases": phrases,
        "max_length": chat.MAX_LENGTH,
    }
    return render(request, "allfours/table/table.html", context, status=status)
