"""What every socket needs: knowing its player, reading frames, and a way to the database."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import close_old_connections
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import User
from accounts.sessions import player_in
from games import live
from games.engine.fields import Json
from games.engine.files import parse_json
from games.engine.malformed import Malformed

P = ParamSpec("P")
T = TypeVar("T")

# Close codes. The browser reconnects after any but GONE.
ACCESS_CHANGED = 4001
GONE = 4404

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="sockets")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run database work off the event loop. Channels would put all of it on one thread."""

    def run() -> T:
        close_old_connections()
        return work(*args, **kwargs)

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


class PlayerConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Carries a player's notices to any page. A subclass adds its own news and frames."""

    player_id: int | None = None

    async def opened(self) -> None:
        await self.pinged()

    async def heard(self, sent: Json) -> None:
        await self.say({"error": _("This socket takes only a ping.")})

    async def pinged(self) -> None:
        if self.player_id:
            await in_thread(presence.mark, self.player_id)
        await self.say({"pong": True})

    def player(self) -> User | None:
        """Read afresh each time: the user may have been deactivated since connecting."""
        if self.player_id is None:
            return None
        return User.objects.filter(pk=self.player_id, is_active=True).first()

    async def listen_to(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def say(self, content: Json) -> None:
        if not self._is_closed:
            await self.send(json.dumps(content, ensure_ascii=False))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch visits one shared thread before every message.
        if not self._is_closed or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def __call__(self, *args: Any) -> None:
        self._is_closed = False
        try:
            await super().__call__(*args)
        finally:
            # Channels leaves the groups only after a clean disconnect.
            for group in self.groups:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self._is_closed = True
        await super().close(code, reason)

    async def connect(self) -> None:
        player = await in_thread(player_in, self.scope["session"], self.scope["user"])
        if player:
            self.player_id = player.pk
            await self.listen_to(live.player_group(player.pk))
        await self.accept()
        await self.opened()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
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

    async def notice(self, news: dict[str, Any]) -> None:
        await self.say({"notice": news["notice"]})

    async def chat_changed(self, news: dict[str, Any]) -> None:
        """A sign goes to all of a player's sockets, and means something only at a table."""

    async def access_changed(self, news: dict[str, Any]) -> None:
        await self.close(ACCESS_CHANGED)
