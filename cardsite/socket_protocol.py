"""uvicorn's socket protocol, made to keep little for each socket and nothing for a dead one."""

from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

# A board shrinks to a fifth. uvicorn's own settings would remember earlier frames, and so
# double the memory that every open socket takes.
_FRAME_BY_FRAME = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=12,
    compress_settings={"level": 1, "memLevel": 5},
)


class LeanSocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = [_FRAME_BY_FRAME]
        self._heard_at = 0.0

    def send_receive_event_to_app(self) -> None:
        self._heard_at = self.loop.time()
        super().send_receive_event_to_app()

    def send_keepalive_ping(self) -> None:
        """A page's own heartbeat is proof enough of life, as long as it also reads."""
        wait = self._heard_at + (self.ping_interval or 0) - self.loop.time()
        if wait > 0.1 and self.writable.is_set():
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing waits until all has been sent, which is never if the other end does not read.
        self.transport.abort()

    async def send(self, message: Any) -> None:
        if self.close_sent:
            raise ClientDisconnected
        await super().send(message)
