"""The one application that serves pages, sockets and the clock."""

import asyncio
import gc
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
_django: Any = get_wsgi_application()

# These import models, which can only be done once Django is set up.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from cardsite import wiring  # noqa: E402
from cardsite.origins import Receive, Scope, Send, refuse, same_origin_only  # noqa: E402
from games import live, workers  # noqa: E402
from games.allfours.urls import sockets  # noqa: E402
from games.clock import Clock  # noqa: E402
from games.sockets import PlayerConsumer  # noqa: E402

# Django's ASGI handler makes a thread and a database connection for every request. Its
# WSGI handler on a few fixed threads keeps both, and is several times cheaper.
_pages: Any = WSGIMiddleware(_django, workers=4)
# Hashing a password takes as long as a hundred moves, so it waits in a line of its own.
_passwords: Any = WSGIMiddleware(_django, workers=2)


async def _http(scope: Scope, receive: Receive, send: Send) -> None:
    hashes = scope["method"] == "POST" and scope["path"].startswith("/accounts/")
    await (_passwords if hashes else _pages)(scope, receive, send)


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    live.publish_on(asyncio.get_running_loop())
    clock = Clock(wiring.DUE, wiring.CHORES, wiring.AFTER_A_GAP)
    clock.start()
    # What exists by now lives for ever; leaving it out keeps collections short.
    gc.freeze()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(clock.stop)
    workers.dismiss_all()
    await send({"type": "lifespan.shutdown.complete"})


_no_such_socket: Any = refuse
_notices = path("notices/", PlayerConsumer.as_asgi())
_sockets = URLRouter([*sockets, _notices, re_path("", _no_such_socket)])

application = ProtocolTypeRouter(
    {
        "http": _http,
        "websocket": same_origin_only(AuthMiddlewareStack(_sockets)),
        "lifespan": _lifespan,
    }
)
