"""The routes that can cost many times what a move does, and the charge for them.

`cardsite.asgi` keeps them off the threads that serve moves.
"""

from contextlib import suppress
from math import ceil
from time import thread_time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from accounts import throttle
from accounts.current_player import who_to_charge
from accounts.refusals import TooFast
from cardsite.views import error_page

EXPORT = "account_export"
ROUTES = {
    EXPORT,
    "allfours:game",
    "allfours:game_record",
    "allfours:match_picture",
    "allfours:qr_code",
    "allfours:record",
    "allfours:review",
    "clubs:index",
    "clubs:invite",
    "clubs:members",
    "events:calendar",
    "events:qr_code",
    "events:results",
    "events:results_csv",
    "events:standings_csv",
    "klondike:advice",
    "klondike:analysis",
    "klondike:go_back",
    "klondike:hint",
    "klondike:import",
    "klondike:play_record",
    "klondike:record",
    "klondike:restart",
    "klondike:review",
    "leaderboard:allfours",
    "leaderboard:allfours_board",
    "leaderboard:history",
    "leaderboard:klondike",
    "leaderboard:klondike_board",
    "leaderboard:overview",
    "leaderboard:profile",
    "leaderboard:statistics",
    "unfinished",
}


def route_of(path: str) -> str | None:
    try:
        return resolve(path).view_name
    except Resolver404:
        return None


class ChargeMiddleware(MiddlewareMixin):
    """Charges for the processor time that was really taken, so no list of prices can go stale."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not (request.resolver_match and request.resolver_match.view_name in ROUTES):
            return None
        who = who_to_charge(request)
        try:
            throttle.spend("work", who, cost=0)
        except TooFast as refusal:
            return error_page(request, str(refusal), refusal.status)
        request.__dict__["_charge"] = who, thread_time()
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "_charge" in request.__dict__:
            who, began = request.__dict__["_charge"]
            # The work is done, so it is the next request that is refused.
            with suppress(TooFast):
                throttle.spend("work", who, cost=ceil(1000 * (thread_time() - began)))
        return response
