"""Keeps other sites' pages from opening a socket with a player's cookies."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def same_origin_only(application: Application) -> Application:
    """Channels' validator ignores the port; this one compares it too."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        if is_same_origin(headers.get(b"origin"), headers.get(b"host", "")):
            await application(scope, receive, send)
        else:
            await refuse(scope, receive, send)

    return guarded


async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def is_same_origin(origin: str | None, host: str) -> bool:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    try:
        # Browsers always send an origin; a script that sends none has only its own cookies.
        if origin is None:
            return True
        scheme, netloc, *_ = urlsplit(origin)
        return netloc == host and (scheme == "https" or not settings.HTTPS)
    except ValueError:
        return False
