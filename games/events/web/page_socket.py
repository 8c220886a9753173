"""The socket of an event's page. It only says when to fetch, and anyone may listen."""

from collections import Counter

from accounts import presence
from games.engine.fields import Json
from games.events.display.public import chalks
from games.events.models import Event, Status
from games.events.running.watchers import group_of
from games.sockets import GONE, Message, PlayerConsumer, in_thread

MILLISECONDS_EACH = 50
"""Watchers spread their fetches over this much for each of them: about 20 fetches a second."""
LONGEST_SPREAD = 60_000

_watchers: Counter[str] = Counter()


class EventConsumer(PlayerConsumer):
    event_id = ""
    is_cued = False

    async def opened(self) -> None:
        self.event_id = self.scope["url_route"]["kwargs"]["public_id"]
        _watchers[self.event_id] += 1
        await self.listen_to(group_of(self.event_id))
        await self.pinged()

    async def disconnect(self, code: int) -> None:
        _watchers[self.event_id] -= 1
        if _watchers[self.event_id] <= 0:
            del _watchers[self.event_id]

    async def pinged(self) -> None:
        """A pong names the revision, so news that was lost or held back is made good."""
        self.is_cued = False
        if pong := await in_thread(self._look):
            await self.say(pong | self._spread())
        else:
            await self.close(GONE)

    async def event_changed(self, news: Message) -> None:
        """One cue does for any number of changes: a page pings when it has fetched."""
        if not self.is_cued:
            self.is_cued = True
            await self.say({"revision": news["revision"]} | self._spread())

    def _spread(self) -> Json:
        return {"spread": min(LONGEST_SPREAD, MILLISECONDS_EACH * _watchers[self.event_id])}

    def _look(self) -> Json | None:
        found = Event.objects.filter(public_id=self.event_id).values("pk", "revision", "status")
        if (event := found.first()) is None:
            return None
        if self.player_id:
            presence.mark(self.player_id)
        scores = chalks.in_play(event["pk"]) if event["status"] == Status.PLAYING else {}
        return {"pong": True, "revision": event["revision"], "chalks": scores}
