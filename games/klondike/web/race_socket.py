"""The socket of a race's page, and of the strip above a racer's board. Anyone may listen."""

from accounts import presence
from games.engine.fields import Json
from games.klondike.models import Race
from games.klondike.play.lanes import group_of
from games.klondike.races import display
from games.sockets import GONE, Message, PlayerConsumer, in_thread


class RaceConsumer(PlayerConsumer):
    async def opened(self) -> None:
        self.race_id: str = self.scope["url_route"]["kwargs"]["public_id"]
        await self.listen_to(group_of(self.race_id))
        await self.pinged()

    async def pinged(self) -> None:
        """A pong says how the race stands, so news that was lost is made good."""
        if pong := await in_thread(self._look):
            await self.say(pong)
        else:
            await self.close(GONE)

    async def race_progress(self, news: Message) -> None:
        await self.say({"progress": [news["progress"]]})

    async def race_changed(self, news: Message) -> None:
        await self.say({"changed": True})

    def _look(self) -> Json | None:
        race = Race.objects.filter(public_id=self.race_id).first()
        if race is None:
            return None
        if self.player_id:
            presence.mark(self.player_id, race.place)
        progress = [each._asdict() for each in display.progress_in(race)]
        return {"pong": True, "stamp": race.stamp, "progress": progress}
