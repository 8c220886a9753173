"""Sends news from any thread to the sockets that listen for it.

Delivery is at most once, and a failure here never fails a move: boards are sent whole,
and a socket that missed one catches up at its next heartbeat.
"""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from channels.layers import get_channel_layer
from django.core.cache import cache

from accounts.hooks import Notice

_SUMMONS_KEPT_SECONDS = 60

News = tuple[str, dict[str, Any]]

_held: ContextVar[list[News] | None] = ContextVar("held", default=None)
logger = logging.getLogger(__name__)
_loop: asyncio.AbstractEventLoop | None = None


def publish_on(loop: asyncio.AbstractEventLoop | None) -> None:
    """Name the server's event loop. `async_to_sync` would run on another, with no sockets."""
    global _loop
    _loop = loop


def publish(group: str, message: dict[str, Any]) -> None:
    """Call this after the commit, or a reader could be told of what never happened."""
    if (held := _held.get()) is not None:
        held.append((group, message))
    else:
        _publish([(group, message)])


@contextmanager
def all_at_once() -> Iterator[None]:
    """Hold back what this thread publishes, and wake the event loop once for all of it."""
    if _held.get() is not None:
        yield
        return
    held: list[News] = []
    token = _held.set(held)
    try:
        yield
    finally:
        _held.reset(token)
        _publish(held)


def player_group(user_id: int) -> str:
    return f"player.{user_id}"


def close_sockets_of(user_id: int) -> None:
    """Each reconnects by itself, as whoever its session now says that it is."""
    publish(player_group(user_id), {"type": "access.changed"})


def notify(user_id: int, notice: Notice) -> None:
    publish(player_group(user_id), {"type": "notice", "notice": notice})


def summon(user_ids: list[int], table_url: str) -> None:
    """Where these players are wanted has changed. It is kept for pages that are loading."""
    for user_id in user_ids:
        cache.set(f"summons:{user_id}", table_url, _SUMMONS_KEPT_SECONDS)
        publish(player_group(user_id), {"type": "summons", "table": table_url})


def recent_summons(user_id: int) -> str:
    return str(cache.get(f"summons:{user_id}", ""))


def is_answering(seconds: float = 2) -> bool:
    """Whether the channel layer takes a message. Outside a server nothing listens to it."""
    if _loop is None:
        return True
    try:
        _send(_loop, [("health", {"type": "health"})]).result(seconds)
    except Exception as error:
        logger.error("The channel layer does not answer: %r", error)
        return False
    return True


def _publish(news: list[News]) -> None:
    if news and _loop is not None:
        _send(_loop, news).add_done_callback(_log_failure)


def _send(loop: asyncio.AbstractEventLoop, news: list[News]) -> Future[None]:
    async def send_each() -> None:
        layer = get_channel_layer()
        for group, message in news:
            await layer.group_send(group, message)

    sending = send_each()
    try:
        return asyncio.run_coroutine_threadsafe(sending, loop)
    except RuntimeError as error:  # The server is stopping, and its loop has closed.
        sending.close()
        failed: Future[None] = Future()
        failed.set_exception(error)
        return failed


def _log_failure(sent: Future[None]) -> None:
    error = None if sent.cancelled() else sent.exception()
    # The layer reports an outage itself, once.
    if error and not isinstance(error, ConnectionError):
        logger.error("Could not publish", exc_info=error)
