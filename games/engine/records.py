"""Tells the two games' records apart."""

from collections.abc import Mapping

from games.engine.allfours import record as allfours
from games.engine.fields import Json, required
from games.engine.klondike import record as klondike
from games.engine.malformed import Malformed, quote
from games.engine.words import gettext_noop

Record = klondike.Record | allfours.Record


def parse_record(data: Mapping[str, object]) -> Record:
    name = required(data, "game")
    match name.strip().lower() if isinstance(name, str) else name:
        case "klondike":
            return klondike.Record.parse(data)
        case "allfours":
            return allfours.Record.parse(data)
    raise Malformed(
        gettext_noop('"game" must be "klondike" or "allfours", not %(name)s.'), name=quote(name)
    )


def replay(data: Mapping[str, object]) -> Json:
    """Check a record against the rules, and describe its last position."""
    return parse_record(data).report()
