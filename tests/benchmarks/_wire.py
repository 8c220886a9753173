"""A loopback relay in front of the server, which delays and keeps all that passes.

A browser's own tools report socket frames after inflating them. This sees the real bytes.
"""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress


class Wire:
    def __init__(self, server):
        self.latency = 0.0
        """Seconds added to each round trip."""
        self.connections = []
        """The bytes sent and the bytes received, for each."""
        self._port = server.port
        self._held = None

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._listener = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._listener.close)

    @contextmanager
    def holding(self):
        """Keep back what the server sends. The block ends as its answer reaches the browser."""
        self._held = held = []
        yield
        deadline = time.monotonic() + 30
        while not any(data.startswith(b"HTTP/") for _, data in held):
            assert time.monotonic() < deadline, "The server did not answer"
            time.sleep(0.005)
        asyncio.run_coroutine_threadsafe(self._release(), self._loop).result()

    def total(self):
        return sum(len(sent) + len(received) for sent, received in self.connections)

    def largest_frames(self):
        """The sizes of the largest socket frame sent, and of the largest received."""
        sockets = [each for each in self.connections if each[1].startswith(b"HTTP/1.1 101")]
        return [max(size for each in sockets for size in _frames(each[way])) for way in (0, 1)]

    async def _relay(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        sent, received = bytearray(), bytearray()
        self.connections.append((sent, received))
        await asyncio.gather(
            self._pass_on(from_browser, to_server, sent, _write),
            self._pass_on(from_server, to_browser, received, self._deliver),
        )

    async def _pass_on(self, reader, writer, kept, write):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                kept += data
                self._loop.call_later(self.latency / 2, write, writer, data)
        self._loop.call_later(self.latency / 2, writer.close)

    def _deliver(self, writer, data):
        if self._held is None:
            _write(writer, data)
        else:
            self._held.append((writer, data))

    async def _release(self):
        held, self._held = self._held, None
        for writer, data in held:
            _write(writer, data)


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)


def _frames(stream):
    """The size of each frame after the handshake, with its header (RFC 6455, section 5.2)."""
    at = stream.index(b"\r\n\r\n") + 4
    while at + 1 < len(stream):
        is_masked, length = divmod(stream[at + 1], 128)
        extra = {126: 2, 127: 8}.get(length, 0)
        if extra:
            length = int.from_bytes(stream[at + 2 : at + 2 + extra])
        size = 2 + extra + 4 * is_masked + length
        yield size
        at += size
