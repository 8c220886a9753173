"""uvicorn's socket protocol, made to keep little for each socket and nothing for a dead one."""

from typing import Any

from isal import isal_zlib
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

_WORTH_DEFLATING = 500


class _Deflate(PerMessageDeflate):
    """ISA-L at its quickest shrinks a board to under a third, several times as fast as zlib."""

    def encode(self, frame: Frame) -> Frame:
        if len(frame.data) < _WORTH_DEFLATING:
            return frame
        # RFC 7692, 7.2.3.4: a final block is allowed, with an empty block's first byte after it.
        data = isal_zlib.compress(frame.data, 0, -self.local_max_window_bits) + b"\0"
        return Frame(frame.opcode, data, rsv1=True)


class _FrameByFrame(ServerPerMessageDeflateFactory):
    """uvicorn's own would remember earlier frames, and so double the memory of every socket."""

    def process_request_params(self, *offer: Any) -> tuple[list[ExtensionParameter], _Deflate]:
        answer, agreed = super().process_request_params(*offer)
        bits = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _Deflate(True, True, *bits)


_EXTENSIONS = [_FrameByFrame(server_no_context_takeover=True, client_no_context_takeover=True)]


class LeanSocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = _EXTENSIONS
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
