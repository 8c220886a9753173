"""Sends news from any thread to the sockets that listen for it.

Delivery is at most once, and a failure here never fails a move: boards are sent whole,
and a socket that missed one catches up at its next heartbeat.
"""

import asyncio
import logging
from concurrent.futures import Future
from typing import Any

from channels.layers import get_channel_layer

from accounts.hooks import Notice

logger = logging.getLogger(__name__)
_loop: asyncio.AbstractEventLoop | None = None


def publish_on(loop: asyncio.AbstractEventLoop | None) -> None:
    """Name the server's event loop. `async_to_sync` would run on another, with no sockets."""
    global _loop
    _loop = loop


def publish(group: str, message: dict[str, Any]) -> None:
    """Call this after the commit, or a reader could be told of what never happened."""
    if _loop is not None:
        _send(_loop, group, message).add_done_callback(_log_failure)


def player_group(user_id: int) -> str:
    return f"player.{user_id}"


def close_sockets_of(user_id: int) -> None:
    """Each reconnects by itself, as whoever its session now says that it is."""
    publish(player_group(user_id), {"type": "access.changed"})


def notify(user_id: int, notice: Notice) -> None:
    publish(player_group(user_id), {"type": "notice", "notice": notice})


def is_answering(seconds: float = 2) -> bool:
    """Whether the channel layer takes a message. Outside a server nothing listens to it."""
    if _loop is None:
        return True
    try:
        _send(_loop, "health", {"type": "health"}).result(seconds)
    except Exception as error:
        logger.error("The channel layer does not answer: %r", error)
        return False
    return True


def _send(loop: asyncio.AbstractEventLoop, group: str, message: dict[str, Any]) -> Future[None]:
    sending = get_channel_layer().group_send(group, message)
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
