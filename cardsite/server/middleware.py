import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import barring
from accounts.current_player import BARRED_KEY, current_player
from accounts.refusals import Refused
from cardsite.views import error_page
from games import outages

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

_OPEN_TO_THE_BARRED = (
    "account_login",
    "account_reset_password",
    "language",
    "privacy",
    "health",
    "manifest",
)
"""How the names of those routes begin."""


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # Debug pages style inline.
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def body_size_limit(get_response: View) -> View:
    """Refuse a large body unread. Django's own limit lets files of any size through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length.isdecimal() and int(length) > most:
            why = _("That is too much to send: the limit is %(size)s KB.") % {"size": most // 1024}
            return error_page(request, why, 413)
        return get_response(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Shows a `Refused` that no view caught, or a database that is away, with its reason."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return error_page(request, str(error), error.status)
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        if outages.failed_write:
            logger.error("Nothing can be saved: %s", error)
            why = _("The site cannot save anything just now. Your games are safe.")
        else:
            logger.error("The database does not answer: %s", error)
            why = _("The site cannot reach its database just now. Your games are safe.")
        response = error_page(request, why, 503)
        response["Retry-After"] = "5"
        return response


class BarredMiddleware(MiddlewareMixin):
    """Sends a banned or suspended player's browser to the reason, until it logs out."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route.startswith(_OPEN_TO_THE_BARRED):
            return None
        try:
            bars = [] if current_player(request) else barring.bars_on(request.session)
        except (OperationalError, InterfaceError):
            return None  # Only an error that the view meets reaches `RefusalMiddleware`.
        if not bars:
            is_lifted = route == "account_inactive" and request.user.is_authenticated
            return redirect("home") if is_lifted else None
        if route == "account_logout" and request.method == "POST":
            request.session.flush()
            return redirect("home")
        if route == "account_inactive":
            request.session.setdefault(BARRED_KEY, bars[0].user_id)
            return None
        if not request.headers.get("HX-Request"):
            return redirect("account_inactive")
        response = error_page(request, barring.explain(bars), 403)
        response["HX-Redirect"] = reverse("account_inactive")
        return response
