"""A viewer's language: the account's, else the cookie's, else the browser's."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.models import User

View = Callable[[HttpRequest], HttpResponse]

_NO_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def chosen_by(user: object) -> str | None:
    """The language on an account, if the site still offers it."""
    language = user.language if isinstance(user, User) else None
    return language if language in dict(settings.LANGUAGES) else None


def chosen_in(request: HttpRequest) -> str:
    """What this browser's switch was set to, if anything."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if language in dict(settings.LANGUAGES) else ""


def save_choice(user: object, language: str) -> None:
    """Only an account keeps one. Its open sockets connect again, and so speak it too."""
    if isinstance(user, User) and user.language != language:
        user.language = language
        user.save(update_fields=["language"])
        user.recheck_access()


def language_of_request(request: HttpRequest) -> str:
    return chosen_by(request.user) or translation.get_language_from_request(request)


def language_of_scope(scope: Mapping[str, Any], player: User | None) -> str:
    """For a socket, whose handshake carries the same cookies and headers as a page's request."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return chosen_by(player) or translation.get_language_from_request(request)


def site_language() -> translation.override:
    """For writing what is stored, which must not depend on who happened to write it."""
    return translation.override(settings.LANGUAGE_CODE)


def isolated(name: object) -> str:
    """What `<bdi>` does, for plain text: a user's words cannot reorder the sentence around them.

    Plain Latin letters in a left-to-right sentence need no marks, and get none.
    """
    text = str(name)
    if text.isascii() and not translation.get_language_bidi():
        return text
    return f"\N{FIRST STRONG ISOLATE}{text.translate(_NO_ISOLATES)}\N{POP DIRECTIONAL ISOLATE}"


def account_language(get_response: View) -> View:
    """Middleware that overrules Django's `LocaleMiddleware`, once the user is known."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # While the database is away, the view says so in the browser's language.
        with suppress(OperationalError, InterfaceError):
            request.LANGUAGE_CODE = language_of_request(request)
            translation.activate(request.LANGUAGE_CODE)
        return get_response(request)

    return middleware
