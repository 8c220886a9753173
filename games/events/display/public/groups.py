"""A group's table and its rounds."""

from typing import NamedTuple

from games.engine.competitions.standings import Row, group_table
from games.events.display import meetings, roster, words
from games.events.display.public import rounds
from games.events.display.remembering import per_revision
from games.events.display.roster import Side
from games.events.models import Event, Stage


class Line(NamedTuple):
    position: int
    side: Side
    row: Row
    tie_break: str
    goes_through: bool


class Group(NamedTuple):
    """`lines` are the rows of its table, drawn."""

    number: int
    name: str
    lines: list[str]
    rounds: list[rounds.Round]


def numbers(event: Event) -> list[int]:
    return sorted({side.group for side in roster.read(event).values() if side.group})


@per_revision
def read(event: Event, number: int) -> Group:
    found = meetings.read(event, stage=Stage.GROUP, group=number)
    members = [side for side in roster.read(event).values() if side.group == number]
    sides = {side.number: side for side in sorted(members, key=lambda side: side.seed or 0)}
    table = group_table(list(sides), [meeting.result for meeting in found if meeting.how])
    staying = [row.entry for row in table if not sides[row.entry].has_withdrawn]
    lines = []
    for position, row in enumerate(table, start=1):
        # Until they have played everyone is level, which is not worth saying.
        tie_break = str(words.TIE_BREAKS[row.decided_by]) if row.decided_by and row.played else ""
        goes_through = row.entry in staying[: event.go_through]
        line = Line(position, sides[row.entry], row, tie_break, goes_through)
        lines.append(str(rounds.macros().standing(line, event.is_for_teams)))
    return Group(number, words.group_name(event, number), lines, rounds.draw(event, found))
