"""A channel layer for many processes: Redis carries a group's news to each that has members.

A process has one channel in Redis, and hands what arrives to its own sockets. Redis keeps
nothing, so once news may have been lost every socket is closed, and none is accepted until
Redis answers again. Meanwhile the pages poll, and say so.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from redis import RedisError

from cardsite.backends.layer import InProcessLayer, Message
from games import outages

_BETWEEN_ECHOES = 0.5

logger = logging.getLogger(__name__)


class SharedLayer(InProcessLayer):
    """Raises `ConnectionError` while Redis is away. Channels cannot be sent to from afar."""

    def __init__(self, url: str) -> None:
        super().__init__()
        # Publishing ignores the database's number, which may be all that parts two sites.
        self._redis = RedisPubSubChannelLayer([url], prefix=f"cardsite{urlsplit(url).path}.")
        self._inbox: str | None = None
        self._relay: asyncio.Task[None] | None = None
        self._has_tried, self._echo = asyncio.Event(), asyncio.Event()

    async def new_channel(self, prefix: str = "specific") -> str:
        async with self._reaching_redis():
            return await super().new_channel(prefix)

    async def group_add(self, group: str, channel: str) -> None:
        async with self._reaching_redis() as inbox:
            await super().group_add(group, channel)
            await self._redis.group_add(group, inbox)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self._groups:
            with suppress(ConnectionError):
                async with self._reaching_redis() as inbox:
                    await self._redis.group_discard(group, inbox)

    async def group_send(self, group: str, message: Message) -> None:
        async with self._reaching_redis():
            await self._redis.group_send(group, {"group": group, "message": message})

    @asynccontextmanager
    async def _reaching_redis(self) -> AsyncIterator[str]:
        self._relay = self._relay or asyncio.create_task(self._keep_relaying())
        await self._has_tried.wait()
        if self._inbox is None:
            raise ConnectionError("Redis does not answer")
        try:
            async with asyncio.timeout(settings.REDIS_TIMEOUT):
                yield self._inbox
        except (RedisError, OSError) as error:
            self._inbox = None
            raise ConnectionError("Redis does not answer") from error

    async def _keep_relaying(self) -> None:
        is_news = True
        while True:
            try:
                async with asyncio.timeout(settings.REDIS_TIMEOUT):
                    await self._redis.flush()
                    self._inbox = await self._redis.new_channel()
                self._has_tried.set()
                if not is_news:
                    outages.note()
                is_news = True
                await self._relay_until_broken(self._inbox)
            except (RedisError, OSError) as error:
                if is_news:
                    logger.error("Redis does not answer, so pages poll until it does: %r", error)
                    outages.note()
                is_news = False
            self._inbox = None
            self._has_tried.set()
            for channel in tuple(self._queues):
                await self.send(channel, {"type": "news.lost"})
            await asyncio.sleep(_BETWEEN_ECHOES)

    async def _relay_until_broken(self, inbox: str) -> None:
        """A broken subscription is silent, so the process keeps sending itself an echo."""
        listening = asyncio.create_task(self._hand_out(inbox))
        try:
            while True:
                self._echo.clear()
                async with self._reaching_redis():
                    await self._redis.send(inbox, {})
                    await self._echo.wait()
                await asyncio.sleep(_BETWEEN_ECHOES)
        finally:
            listening.cancel()

    async def _hand_out(self, inbox: str) -> None:
        while True:
            if parcel := await self._redis.receive(inbox):
                await super().group_send(parcel["group"], parcel["message"])
            else:
                self._echo.set()
