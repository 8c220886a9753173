"""The one application that serves pages, sockets and the clock."""

import asyncio
import gc
import logging
import os
from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
_django: Any = get_wsgi_application()

# These import models, which can only be done once Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path, reverse

from accounts import mail
from cardsite import wiring
from cardsite.backends import time_limit
from cardsite.config import limits
from cardsite.config.origins import Receive, Scope, Send, refuse, same_origin_only
from cardsite.monitoring.error_mail import ErrorMail
from cardsite.monitoring.metrics import Application, Metrics
from cardsite.monitoring.scraping import Endpoint
from cardsite.server import costly
from cardsite.server.bridge import CostlyLine, Line, StreamingLine
from games import live, measures, workers
from games.allfours.web.urls import sockets
from games.clock import Clock, Tick
from games.events.web import urls as event_urls
from games.klondike.web import race_urls
from games.sockets import PlayerConsumer, in_group_commit

_pages = Line(_django, "pages", 4, limits.MOST_WAITING_REQUESTS)
# Hashing a password takes as long as a hundred moves, so it waits in a line of its own.
_half_the_cores = max(1, (os.cpu_count() or 1) // 2)
_passwords = Line(_django, "passwords", min(4, _half_the_cores), limits.MOST_WAITING_LOG_INS)
_admin = StreamingLine(_django, "admin", 2, limits.MOST_WAITING_LOG_INS)
_costly = CostlyLine(_django, "costly", limits.MOST_WAITING_REQUESTS, limits.MOST_WAITING_COSTLY)
# A player's whole history can take seconds, which is too long for a review to wait.
_exports = CostlyLine(_django, "exports", limits.MOST_WAITING_LOG_INS, limits.MOST_WAITING_COSTLY)
# A mail server may stall. Two threads are always left for the requests that send nothing.
_mail = Line(_django, "mail", mail.MOST_SENT_AT_ONCE + 2, limits.MOST_WAITING_LOG_INS)
_MAY_SEND_MAIL = {reverse(name) for name in mail.SENDING_ROUTES if settings.SENDS_MAIL}
_NO_HASHING = {reverse("account_logout"), reverse("settings")}
_HASHING_ELSEWHERE = {"allfours:sign_up_and_sit", "allfours:log_in_and_sit"}

_metrics = Metrics() if settings.METRICS_TOKEN else None
_scrapes = _metrics and Line(Endpoint(settings.METRICS_TOKEN, _metrics.registry), "metrics", 1, 20)


async def _http(scope: Scope, receive: Receive, send: Send) -> None:
    path = scope["path"]
    if _scrapes and path == "/metrics":
        await _scrapes(scope, receive, send)
    elif path.startswith("/admin/"):
        await _admin(scope, receive, send)
    elif (route := costly.route_of(path)) in costly.ROUTES:
        await (_exports if route == costly.EXPORT else _costly)(scope, receive, send)
    elif scope["method"] == "POST" and path in _MAY_SEND_MAIL:
        await _mail(scope, receive, send)
    elif (
        scope["method"] == "POST" and path.startswith("/accounts/") and path not in _NO_HASHING
    ) or (scope["method"] == "POST" and route in _HASHING_ELSEWHERE):
        await _passwords(scope, receive, send)
    else:
        await _pages(scope, receive, send)


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    loop = asyncio.get_running_loop()
    live.publish_on(loop)
    time_limit.impose()
    if settings.ADMINS:
        logging.root.addHandler(ErrorMail())
    if _metrics:
        logging.root.addHandler(_metrics)
        measures.meters.append(_metrics)
    due = _metrics.timing_the_clock(wiring.DUE) if _metrics else wiring.DUE

    def among_the_moves(tick: Tick) -> datetime | None:
        # First in line, since one tick does the work of many tables.
        return asyncio.run_coroutine_threadsafe(in_group_commit(tick, first=True), loop).result()

    gc.freeze()  # What exists by now lives for ever, so no collection need look at it.
    # With 1,000 sockets a full collection stops everything for 200 ms, by default every 5 s.
    gc.set_threshold(10_000, 5, 20)
    clock = Clock(due, wiring.CHORES, wiring.AFTER_A_GAP, among_the_moves, wiring.WATCHES)
    clock.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(clock.stop)
    workers.dismiss_all()
    await send({"type": "lifespan.shutdown.complete"})


_no_such_socket: Any = refuse
_notices = path("notices/", PlayerConsumer.as_asgi())
_sockets = URLRouter(
    [*sockets, *race_urls.sockets, *event_urls.sockets, _notices, re_path("", _no_such_socket)]
)
_guarded: Application = same_origin_only(CookieMiddleware(_sockets))

application = ProtocolTypeRouter(
    {
        "http": _http,
        "websocket": _metrics.counting_sockets(_guarded) if _metrics else _guarded,
        "lifespan": _lifespan,
    }
)
