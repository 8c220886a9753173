"""A channel layer for many processes: Redis carries a group's news to each that has members.

A process hands news to its own sockets itself, and subscribes only to their groups. Redis keeps
nothing, so once news may have been lost every socket is closed, and none is accepted until
Redis answers again. Meanwhile the pages poll, and say so.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import orjson
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from cardsite.backends.layer import InProcessLayer, Message
from games import outages

_BETWEEN_ECHOES = 0.5

logger = logging.getLogger(__name__)


class SharedLayer(InProcessLayer):
    """Raises `ConnectionError` while Redis is away. Channels cannot be sent to from afar.

    A message with `nearest` set goes no further than this process, if its group has a member here.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url, self._name = url, secrets.token_hex(8)
        # Publishing ignores the database's number, which may be all that parts two sites.
        self._prefix = f"cardsite{urlsplit(url).path}."
        self._inbox: PubSub | None = None
        self._outbox: list[tuple[str, bytes]] = []
        self._relay: asyncio.Task[None] | None = None
        self._has_tried, self._echo, self._has_post = (asyncio.Event() for _ in range(3))
        self._subscribing = asyncio.Lock()

    async def new_channel(self, prefix: str = "specific") -> str:
        await self._require_redis()
        return await super().new_channel(prefix)

    async def group_add(self, group: str, channel: str) -> None:
        async with self._changing_subscriptions() as inbox:
            await super().group_add(group, channel)
            await inbox.subscribe(self._prefix + group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        with suppress(ConnectionError):
            async with self._changing_subscriptions() as inbox:
                if group not in self._groups:
                    await inbox.unsubscribe(self._prefix + group)

    async def group_send(self, group: str, message: Message) -> None:
        await self._require_redis()
        await super().group_send(group, message)
        if not (message.get("nearest") and group in self._groups):
            self._post(group, message)

    def _post(self, group: str, message: Message) -> None:
        self._outbox.append((self._prefix + group, orjson.dumps([self._name, group, message])))
        self._has_post.set()

    async def _require_redis(self) -> PubSub:
        self._relay = self._relay or asyncio.create_task(self._keep_relaying())
        await self._has_tried.wait()
        if self._inbox is None:
            raise ConnectionError("Redis does not answer")
        return self._inbox

    @asynccontextmanager
    async def _changing_subscriptions(self) -> AsyncIterator[PubSub]:
        async with self._subscribing:
            inbox = await self._require_redis()
            try:
                async with asyncio.timeout(settings.REDIS_TIMEOUT):
                    yield inbox
            except (RedisError, OSError) as error:
                self._inbox = None
                raise ConnectionError("Redis does not answer") from error

    async def _keep_relaying(self) -> None:
        is_news = True
        while True:
            try:
                # The echo is the time limit. One on the socket would end a quiet subscription.
                redis = Redis.from_url(self._url, socket_timeout=None)
                async with redis, redis.pubsub() as inbox, asyncio.TaskGroup() as tasks:
                    async with asyncio.timeout(settings.REDIS_TIMEOUT):
                        await inbox.subscribe(self._prefix + self._name)
                        await inbox.get_message(timeout=None)
                    tasks.create_task(self._hand_out(inbox))
                    tasks.create_task(self._send_the_post(redis))
                    if not is_news:
                        outages.note()
                    self._inbox, is_news = inbox, True
                    self._has_tried.set()
                    await self._echo_until_broken()
            except Exception as error:
                if is_news:
                    logger.error("Redis does not answer, so pages poll until it does: %r", error)
                    outages.note()
                is_news = False
            self._inbox = None
            self._outbox.clear()
            self._has_tried.set()
            for channel in tuple(self._queues):
                await self.send(channel, {"type": "news.lost"})
            await asyncio.sleep(_BETWEEN_ECHOES)

    async def _echo_until_broken(self) -> None:
        """A broken subscription is silent, so the process keeps sending itself an echo."""
        try:
            while await self._require_redis():
                self._echo.clear()
                self._post(self._name, {})
                async with asyncio.timeout(settings.REDIS_TIMEOUT):
                    await self._echo.wait()
                await asyncio.sleep(_BETWEEN_ECHOES)
        finally:
            self._inbox = None

    async def _send_the_post(self, redis: Redis) -> None:
        """In order, and all that is waiting in one round trip."""
        while await self._has_post.wait():
            self._has_post.clear()
            parcels, self._outbox = self._outbox, []
            together = redis.pipeline(transaction=False)
            for address, parcel in parcels:
                together.publish(address, parcel)
            await together.execute()

    async def _hand_out(self, inbox: PubSub) -> None:
        async for arrival in inbox.listen():
            if arrival["type"] == "message":
                sender, group, message = orjson.loads(arrival["data"])
                if sender != self._name:
                    await super().group_send(group, message)
                elif group == self._name:
                    self._echo.set()
