"""What every socket needs: knowing its player, reading frames, and a way to the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any, ParamSpec, TypeVar

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import barring, notices, presence, throttle
from accounts.backends import active_user
from accounts.current_player import player_with
from accounts.languages import language_of_scope
from accounts.models import User
from games import live
from games.engine.fields import Json
from games.engine.files import parse_json
from games.engine.malformed import Malformed
from games.group_commit import GroupCommitter
from games.models import FromTheFuture

P = ParamSpec("P")
T = TypeVar("T")
Message = dict[str, Any]
Source = Callable[[], Awaitable[Message]]

# Close codes. The browser reconnects after any but GONE, and polls meanwhile.
TRY_LATER = 1013
ACCESS_CHANGED = 4001
GONE = 4404
TOO_FAST = 4429

logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="sockets")
# PostgreSQL shares out its own commits.
_committer = GroupCommitter() if connection.vendor == "sqlite" else None
_open_sockets: Counter[tuple[str, object]] = Counter()


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run database work off the event loop. Channels would put all of it on one thread."""
    in_this_language = translation.override(translation.get_language())(work)

    def run() -> T:
        try:
            return in_this_language(*args, **kwargs)
        finally:
            connection.close_if_unusable_or_obsolete()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


async def in_group_commit(work: Callable[[], T], first: bool = False) -> T:
    """Run a move off the event loop, sharing its commit with others where that helps.

    `work` may be run twice, so it must change nothing but the database.
    """
    if not _committer:
        return await in_thread(work)
    return await _committer.do(translation.override(translation.get_language())(work), first)


async def using_cache(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The process's own cache answers at once, so only Redis is worth a trip to a thread."""
    return await in_thread(work, *args, **kwargs) if settings.REDIS_URL else work(*args, **kwargs)


class PlayerConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Carries a player's notices to any page. A subclass adds its own news and frames.

    Every frame and every piece of news is handled with the viewer's `language` active.
    """

    player_id: int | None = None
    language: str = settings.LANGUAGE_CODE

    def __init__(self) -> None:
        super().__init__()
        self._is_closed = False
        self._one_at_a_time = asyncio.Lock()
        self._owner: tuple[str, object] | None = None
        self._frames, self._counting_since = 0, monotonic()

    async def opened(self) -> None:
        await self.pinged()

    async def heard(self, sent: Json) -> None:
        await self.say({"error": _("This socket takes only a ping.")})

    async def pinged(self) -> None:
        if self.player_id:
            await using_cache(presence.mark, self.player_id)
        await self.say({"pong": True})

    def player(self) -> User | None:
        """Read afresh each time: the user may have been deactivated since connecting."""
        return active_user(self.player_id) if self.player_id else None

    async def listen_to(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def say(self, content: Json) -> None:
        if not self._is_closed:
            await self.base_send({"type": "websocket.send", "text": orjson.dumps(content).decode()})

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self._is_closed = True
        await super().close(code, reason)

    async def connect(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        player = await in_thread(player_with, session_key)
        self.player_id = player.pk if player else None
        self.language = language_of_scope(self.scope, player)
        translation.activate(self.language)
        if not self._take_a_place():
            await self.close()
            return
        if self.player_id:
            await self.listen_to(live.player_group(self.player_id))
        await self.accept()
        if not self.player_id:
            await self._tell_of_a_bar()
        await self.opened()
        if self.player_id and (table := await using_cache(live.recent_summons, self.player_id)):
            await self.summons({"table": table})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_flooding():
            await self.close(TOO_FAST, "Too many frames in a short time.")
            return
        try:
            sent = parse_json(text_data) if text_data is not None else None
        except Malformed as error:
            await self.say({"error": error.describe(_)})
            return
        if not isinstance(sent, dict):
            await self.say({"error": _("A frame must be a JSON object, sent as text.")})
        elif "ping" in sent:
            await self.pinged()
        else:
            await self.heard(sent)

    async def notice(self, news: Message) -> None:
        await self.say({"notice": notices.as_read_in(self.language, news["notice"])})

    async def summons(self, news: Message) -> None:
        await self.say({"summons": news["table"]})

    async def chat_changed(self, news: Message) -> None:
        """A sign goes to all of a player's sockets, and means something only at a table."""

    async def access_changed(self, news: Message) -> None:
        await self.close(ACCESS_CHANGED)

    async def news_lost(self, news: Message) -> None:
        await self.close(TRY_LATER)

    async def __call__(self, scope: Message, receive: Source, send: Any) -> None:
        """Channels' own loop makes a task and visits a shared thread for every message."""

        async def send_unless_closed(message: Message) -> None:
            # uvicorn raises this if it has just closed the socket itself, as for a missed ping.
            with suppress(RuntimeError):
                await send(message)

        self.scope, self.base_send = scope, send_unless_closed
        self.channel_layer = get_channel_layer()
        try:
            self.channel_name = await self.channel_layer.new_channel()
        except ConnectionError:
            await self.close()
            return
        news = asyncio.create_task(self._follow_the_news())
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            news.cancel()
            self._give_up_the_place()
            for group in self.groups:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: Message) -> None:
        async with self._one_at_a_time:
            if self._is_closed and message["type"] != "websocket.disconnect":
                return
            try:
                # A language is active for one task, and this socket's tasks serve nobody else.
                if translation.get_language() != self.language:
                    translation.activate(self.language)
                await getattr(self, get_handler_name(message))(message)
            except FromTheFuture as refusal:
                await self.say({"error": str(refusal)})
                await self.close(GONE)
            except (OperationalError, InterfaceError, ConnectionError) as error:
                logger.warning("A socket was closed for want of a service: %s", error)
                await self.close(TRY_LATER)

    async def _follow_the_news(self) -> None:
        # An `OSError` is how the server says that the browser has gone.
        with suppress(OSError):
            while True:
                news = await self.channel_layer.receive(self.channel_name)
                try:
                    await self.dispatch(news)
                except OSError:
                    raise
                except Exception:
                    logger.exception("Could not pass news on to a socket")
                    await self.close(TRY_LATER)

    async def _tell_of_a_bar(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        if session_key and (notice := await in_thread(barring.notice_for, session_key)):
            await self.say({"notice": notice})

    def _take_a_place(self) -> bool:
        address = throttle.network_of((self.scope.get("client") or [""])[0])
        owner = ("player", self.player_id) if self.player_id else ("address", address)
        most = settings.SOCKET_LIMITS.get(owner[0])
        if most is not None and _open_sockets[owner] >= most:
            return False
        self._owner = owner
        _open_sockets[owner] += 1
        return True

    def _give_up_the_place(self) -> None:
        if self._owner:
            _open_sockets[self._owner] -= 1
            if not _open_sockets[self._owner]:
                del _open_sockets[self._owner]

    def _is_flooding(self) -> bool:
        if "frame" not in settings.RATE_LIMITS:
            return False
        most, seconds = settings.RATE_LIMITS["frame"]
        if monotonic() - self._counting_since > seconds:
            self._frames, self._counting_since = 0, monotonic()
        self._frames += 1
        return bool(self._frames > most)
