"""What all of a club's pages share: the viewer's place in it, and the answer to a button."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.refusals import Refused
from games import inputs
from games.clubs.models import Club, Role
from games.clubs.web.buttons import BUTTONS

Context = dict[str, Any]
Describe = Callable[[HttpRequest, Club], Context]

_LEAD_TO_THE_LIST = ("leave", "close")


def club_or_404(public_id: str) -> Club:
    return get_object_or_404(Club, public_id=public_id)


def place_in(club: Club, request: HttpRequest) -> Context:
    role = club.role_of(request.user.pk)
    return {
        "club": club,
        "come_back_to": request.get_full_path(),
        "role": role,
        "is_organiser": role in (Role.OWNER, Role.ORGANISER) and not club.closed_at,
        "is_owner": role == Role.OWNER and not club.closed_at,
    }


def club_page(template: str) -> Callable[[Describe], Callable[..., HttpResponse]]:
    """Make a view of a function that gives a page's context. Any button may be pressed on it."""

    def decorate(describe: Describe) -> Callable[..., HttpResponse]:
        def show(request: HttpRequest, club: Club, refusal: Refused | None = None) -> HttpResponse:
            try:
                context = place_in(club, request) | describe(request, club) | {"refusal": refusal}
            except Refused as barrier:
                if not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path())
                raise refusal or barrier from None
            return render(request, template, context, status=refusal.status if refusal else 200)

        @require_http_methods(["GET", "HEAD", "POST"])
        @never_cache
        @wraps(describe)
        def view(request: HttpRequest, public_id: str) -> HttpResponse:
            club = club_or_404(public_id)
            if request.method != "POST":
                return show(request, club)
            try:
                return _press(request, club)
            except Refused as refusal:
                return show(request, club_or_404(public_id), refusal)

        return view

    return decorate


def _press(request: HttpRequest, club: Club) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect_to_login(request.get_full_path())
    button = inputs.choice(request.POST, "do", BUTTONS)
    messages.success(request, BUTTONS[button](request.user, club, request.POST))
    if button in _LEAD_TO_THE_LIST:
        return redirect("clubs:index")
    # Once they are in, the address must not hold the key: they may well share it.
    return redirect(club) if button == "join" else HttpResponseRedirect(request.get_full_path())
