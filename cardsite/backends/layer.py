"""A channel layer for one process.

Channels' own in-memory layer looks through every channel on every message. Here a
message costs the same however many tables there are. Use it only from the event loop:
`games.live` is the way in from a thread.
"""

import asyncio
import secrets
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class InProcessLayer(BaseChannelLayer):  # type: ignore[misc]
    extensions = ["groups"]

    def __init__(self, capacity: int = 100) -> None:
        super().__init__(capacity=capacity)
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "specific") -> str:
        channel = f"{prefix}.local!{secrets.token_hex(8)}"
        self._queues[channel] = asyncio.Queue(self.capacity)
        if consumer := asyncio.current_task():
            consumer.add_done_callback(lambda _: self._queues.pop(channel, None))
        return channel

    async def send(self, channel: str, message: Message) -> None:
        queue = self._queues.get(channel)
        if queue is None:
            return
        if queue.full():
            # Boards are sent whole, so a slow reader loses nothing but old news.
            queue.get_nowait()
        queue.put_nowait(message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self._queues.setdefault(channel, asyncio.Queue(self.capacity)).get()
        except asyncio.CancelledError:
            # Channels cancels the wait when a consumer ends, and tells a layer nothing else.
            self._queues.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in tuple(self._groups.get(group, ())):
            await self.send(channel, message)
