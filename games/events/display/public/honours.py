"""Who won an event, and who hung the most jacks."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.competitions.standings import most_hang_jacks
from games.events.display import meetings, roster
from games.events.display.public import lime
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
    """A cancelled event has no winner."""
    if event.status != Status.OVER or event.outcome == Outcome.CANCELLED:
        return None
    if event.format == Format.LIME:
        return _of_a_lime(lime.lines(event))
    return _read(event) if standings(event) else None


def _of_a_lime(lines: list[lime.Line]) -> Honours | None:
    """It is won by people, whoever their partners were. Those who are level are named together."""
    if not lines:
        return None
    places = sorted({line.place for line in lines})
    hung = max(line.tally.hang_jacks for line in lines)
    return Honours(
        _together(line for line in lines if line.place == 1),
        _together(line for line in lines if line.place in places[1:2] and line.tally.won),
        _together(line for line in lines if hung and line.tally.hang_jacks == hung),
        hung,
    )


def _together(lines: Iterable[lime.Line]) -> list[Side]:
    names = tuple(line.name for line in lines)
    return [Side(0, "", names, None, None, None, False, True, False)] if names else []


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
