"""Who won an event, and who hung the most jacks."""

from typing import NamedTuple

from games.engine.competitions.standings import most_hang_jacks
from games.events.display import meetings, roster
from games.events.display.remembering import per_revision
from games.events.display.roster import Side
from games.events.models import Event, Format, Outcome, Status


class Honours(NamedTuple):
    winners: list[Side]
    runners_up: list[Side]
    hangers: list[Side]
    jacks_hung: int


def standings(event: Event) -> list[Side]:
    """Best first. Places are written when the event ends."""
    placed = [side for side in roster.read(event).values() if side.place]
    return sorted(placed, key=lambda side: (side.place, side.seed or 0))


def of(event: Event) -> Honours | None:
    """A lime has its own tally, and a cancelled event has no winner."""
    if event.status != Status.OVER or event.outcome == Outcome.CANCELLED:
        return None
    return None if event.format == Format.LIME or not standings(event) else _read(event)


@per_revision
def _read(event: Event) -> Honours:
    placed, sides = standings(event), roster.read(event)
    hangers, hung = most_hang_jacks(each.result for each in meetings.read(event) if each.how)
    return Honours(
        [side for side in placed if side.place == 1],
        [side for side in placed if side.place == 2],
        [side for side in sides.values() if side.number in hangers],
        hung,
    )
