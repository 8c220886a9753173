from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import friends
from accounts.models import Tie, User
from accounts.refusals import Refused, Unreadable

_ACTIONS = {
    "add": friends.befriend,
    "remove": friends.unfriend,
    "drop": friends.drop_request,
    "block": friends.block,
    "unblock": friends.unblock,
    "mute": friends.mute,
    "unmute": friends.unmute,
    "forgive": friends.forgive,
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    """A form names one action, with the other player's name as its value."""
    user = cast(User, request.user)
    if request.method != "POST":
        return _show(request, user)
    try:
        name = next((name for name in _ACTIONS if request.POST.get(name, "").strip()), None)
        if name is None:
            raise Unreadable(_("Type a player’s name."))
        other = friends.find_account(request.POST[name], even_if_barred=name != "add")
        _ACTIONS[name](user, other)
    except Refused as refusal:
        return _show(request, user, refusal)
    return redirect("friends")


def _show(request: HttpRequest, user: User, refusal: Refused | None = None) -> HttpResponse:
    context = {
        "friends": friends.friends_of(user),
        "asking": friends.asking(user),
        "asked": friends.tied_to(user, Tie.Kind.ASKED),
        "blocked": friends.tied_to(user, Tie.Kind.BLOCKED),
        "muted": friends.tied_to(user, Tie.Kind.MUTED),
        "refusal": refusal,
        "typed": request.POST.get("add", ""),
    }
    status = refusal.status if refusal else 200
    return render(request, "accounts/friends.html", context, status=status)
