"""An event's results, for programs and spreadsheets."""

from collections.abc import Iterator

import orjson

from games.engine.fields import Json
from games.events.display import meetings, roster
from games.events.display.meetings import Meeting
from games.events.display.public import honours, lime
from games.events.display.remembering import per_revision
from games.events.display.roster import Side
from games.events.models import Event, Format

MATCH_COLUMNS = (
    *("stage", "group", "round", "home", "away", "home_bullseyes", "away_bullseyes"),
    *("home_hang_jacks", "away_hang_jacks", "winner", "how"),
)
STANDING_COLUMNS = ("place", "id", "entry", "players", "withdrawn")
TALLY_COLUMNS = ("place", "player", "played", "won", "bullseyes", "hang_jacks", "best_run")


@per_revision
def results_json(event: Event) -> bytes:
    results: Json = {
        "name": event.name,
        "format": event.format,
        "status": event.status,
        "outcome": event.outcome or None,
        "entries": [_entry(side) for side in roster.read(event).values()],
        "matches": [_match(meeting) for meeting in meetings.read(event)],
        "standings": [side.number for side in honours.standings(event)],
    }
    if event.format == Format.LIME:
        results["tally"] = [dict(zip(TALLY_COLUMNS, row, strict=True)) for row in tally_rows(event)]
    return orjson.dumps(results)


def _entry(side: Side) -> Json:
    return {
        "id": side.number,
        "players": side.player_names,
        "team": side.team or None,
        "place": side.place,
        "withdrawn": side.has_withdrawn,
    }


def _match(meeting: Meeting) -> Json:
    return {
        "stage": meeting.stage,
        "group": meeting.group or None,
        "round": meeting.round,
        "sides": meeting.numbers,
        "bullseyes": meeting.bullseyes,
        "hang_jacks": meeting.hang_jacks,
        "winner": meeting.winning_number,
        "how": meeting.how or None,
    }


def match_rows(event: Event) -> Iterator[list[object]]:
    rows: list[list[object]] = []
    for each in meetings.read(event):
        names = [_name(side) if side else "" for side in each.sides]
        winner = "" if each.winner is None else names[each.winner]
        where = [each.stage, each.group or "", each.round]
        rows.append([*where, *names, *each.bullseyes, *each.hang_jacks, winner, each.how])
    return iter(rows)


def standing_rows(event: Event) -> Iterator[list[object]]:
    """Every entry: those with a place first."""
    sides = [*honours.standings(event), *(s for s in roster.read(event).values() if not s.place)]
    rows: list[list[object]] = [
        [side.place or "", side.number, _name(side), " ".join(side.players), side.has_withdrawn]
        for side in sides
    ]
    return iter(rows)


def tally_rows(event: Event) -> Iterator[list[object]]:
    """A lime's standings, which are by person."""
    lines = lime.lines(event)
    return ([place, name, *(getattr(t, c) for c in TALLY_COLUMNS[2:])] for place, name, t in lines)


def _name(side: Side) -> str:
    return " & ".join(side.names)
