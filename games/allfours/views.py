from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from accounts.refusals import NotAllowed, Refused, Unreadable
from accounts.sessions import current_player, player_or_new_guest
from games import inputs, store
from games.allfours import tables, visits
from games.allfours.models import Table, find_table
from games.allfours.referee import record_of
from games.engine.allfours.rules import CHOICES, parse_rules
from games.engine.allfours.seats import SEATS
from games.responses import link_to_share, record_download, refusal_context, wants_partial


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "allfours/index.html")


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    rules = inputs.rules(request.POST, parse_rules, CHOICES)
    bots = request.POST.get("bots") or "0"
    if bots == "3":
        return redirect(tables.open_practice_table(player_or_new_guest(request), rules))
    if bots != "0":
        raise Unreadable(_("A table opens with 3 bots or with none. Its host can add more there."))
    if not isinstance(request.user, User):
        return redirect_to_login(reverse("allfours:index"))
    return redirect(tables.open_table(request.user, rules, inputs.is_on(request.POST, "rated")))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def table(request: HttpRequest, public_id: str) -> HttpResponse:
    if request.method != "POST":
        return _show(request, public_id)
    player = current_player(request)
    return _act(request, public_id, lambda table: visits.send_move(table, player, request.POST))


@require_POST
@never_cache
def seats(request: HttpRequest, public_id: str) -> HttpResponse:
    player = request.user
    if isinstance(player, User):
        return _act(request, public_id, lambda table: _rearrange(table, player, request.POST))
    signup = redirect_to_login(_table(public_id).get_absolute_url(), "account_signup")
    return HttpResponseClientRedirect(signup.url) if wants_partial(request) else signup


@require_POST
def close(request: HttpRequest, public_id: str) -> HttpResponse:
    if not isinstance(request.user, User):
        raise NotAllowed(_("Only the host can do that."))
    tables.close_table(request.user, _table(public_id))
    return redirect("allfours:index")


@require_safe
def record(request: HttpRequest, public_id: str) -> HttpResponse:
    return record_download(_table(public_id).game, record_of)


@require_safe
def game(request: HttpRequest, public_id: str) -> HttpResponse:
    """Takes a game's players to its table, whose address nobody else may learn from this."""
    found = get_object_or_404(Table, game__public_id=public_id)
    if found.game is None or store.seat_of(found.game, current_player(request)) is None:
        raise Http404
    return redirect(found)


def _table(public_id: str) -> Table:
    try:
        return find_table(public_id=public_id)
    except Table.DoesNotExist:
        raise Http404 from None


def _rearrange(table: Table, player: User, sent: inputs.Sent) -> None:
    if "bots" in sent:
        tables.seat_bots(player, table, SEATS)
    elif "bot" in sent:
        tables.seat_bots(player, table, [inputs.number(sent, "bot", 3)])
    elif "free" in sent:
        tables.free_chair(player, table, inputs.number(sent, "free", 3))
    else:
        tables.sit(player, table, inputs.number(sent, "sit", 3))


def _act(request: HttpRequest, public_id: str, action: Callable[[Table], None]) -> HttpResponse:
    found = _table(public_id)
    try:
        action(found)
    except Refused as refusal:
        return _show(request, public_id, refusal)
    return _show(request, public_id) if wants_partial(request) else redirect(found)


def _show(request: HttpRequest, public_id: str, refusal: Refused | None = None) -> HttpResponse:
    context = visits.board_for(_table(public_id), current_player(request))
    context |= refusal_context(refusal)
    status = refusal.status if refusal else 200
    if wants_partial(request):
        return render(request, context["template"], context, status=status)
    context["invitation"] = link_to_share(request, context["url"])
    return render(request, "allfours/table.html", context, status=status)
