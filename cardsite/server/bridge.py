"""Serves Django's WSGI handler from an ASGI server.

Django's own ASGI handler makes a thread and a database connection for every request, which
costs more than a move. A few fixed threads keep both. A request reaches one only when all of
it has arrived, and its answer leaves from the event loop, so a slow browser holds no thread.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ

from accounts.throttle import network_of
from cardsite.config import limits
from cardsite.config.origins import Receive, Scope, Send

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]

_CROWDED: Answer = (
    503,
    [(b"content-type", b"text/plain"), (b"retry-after", b"5")],
    b"The server is crowded. Try again in a moment.\n",
)
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_QUICK_SWITCH_SECONDS = 0.0002


class Line:
    """Some threads, and the requests that wait for them."""

    def __init__(self, handler: Any, name: str, threads: int, most_waiting: int) -> None:
        self._handler = handler
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._room = threads + most_waiting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await _whole_body(scope, receive)
        if body is None:
            return
        if not self._room:
            await _respond(send, *_CROWDED)
            return
        self._room -= 1
        try:
            await self._serve(scope, body, send)
        finally:
            self._room += 1

    async def _serve(self, scope: Any, body: bytes, send: Send) -> None:
        await _respond(send, *await self._work(scope, body))

    async def _work(self, scope: Any, body: bytes) -> Answer:
        stream: Any = BytesIO(body)
        environ = build_environ(scope, stream)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._answer, environ)

    def _answer(self, environ: Any) -> Answer:
        start: list[Any] = []
        response = self._handler(environ, lambda *given: start.extend(given))
        try:
            content = b"".join(response)
        finally:
            response.close()
        status, headers = start[:2]
        raw = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), raw, content


class CostlyLine(Line):
    """One thread, which gives way to every other. Addresses take turns at it."""

    _under_way = 0
    """In all such lines. Only the event loop counts."""

    def __init__(self, handler: Any, name: str, most_waiting: int, most_for_each: int) -> None:
        super().__init__(handler, name, 1, most_waiting)
        self._most_for_each = most_for_each
        self._waiting: Counter[str] = Counter()
        self._turns: dict[str, asyncio.Lock] = {}

    async def _work(self, scope: Any, body: bytes) -> Answer:
        address = network_of(scope["client"][0] if scope.get("client") else None)
        if self._waiting[address] >= self._most_for_each:
            return _CROWDED
        self._waiting[address] += 1
        try:
            async with self._turns.setdefault(address, asyncio.Lock()):
                with self._giving_way():
                    return await super()._work(scope, body)
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address], self._turns[address]

    @staticmethod
    @contextmanager
    def _giving_way() -> Iterator[None]:
        """A move lets go of Python's lock dozens of times, and beside a busy thread waits the
        switch interval to get it back each time. At other times a long interval is cheaper.
        """
        CostlyLine._under_way += 1
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS)
        try:
            yield
        finally:
            CostlyLine._under_way -= 1
            if not CostlyLine._under_way:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


class StreamingLine(Line):
    """For answers too large to hold whole. Here a slow reader does keep a thread."""

    def __init__(self, handler: Any, name: str, threads: int, most_waiting: int) -> None:
        super().__init__(handler, name, threads, most_waiting)
        self._streaming: Any = WSGIMiddleware(handler, workers=threads)

    async def _serve(self, scope: Any, body: bytes, send: Send) -> None:
        async def receive() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        await self._streaming(scope, receive, send)


async def _whole_body(scope: Scope, receive: Receive) -> bytes | None:
    """None if the browser left. A body past the limit is left unread, for Django to refuse."""
    headers = dict(scope["headers"])
    if int(headers.get(b"content-length", 0)) > limits.MAX_BODY_BYTES:
        return b""
    body = bytearray()
    while len(body) <= limits.MAX_BODY_BYTES:
        part = await receive()
        if part["type"] == "http.disconnect":
            return None
        body += part.get("body", b"")
        if not part.get("more_body"):
            break
    if body and b"content-length" not in headers:
        # Django would take a body that came in chunks to be empty.
        scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]
    return bytes(body)


async def _respond(
    send: Send, status: int, headers: list[tuple[bytes, bytes]], body: bytes
) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
