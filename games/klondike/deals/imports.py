"""Reads the one deal that a player brings, in any form that `games.engine.reader` knows."""

import io

from games.engine.fields import Json
from games.engine.klondike.record import Record
from games.engine.klondike.rules import Rules
from games.engine.malformed import Malformed
from games.engine.reader import Reader, Stray
from games.engine.records import parse_record
from games.engine.words import gettext_noop

MOST_KB = 128
MOST_MOVES = 2_000
MOST_TEXT_LINES = 500


def read_deal(data: bytes, rules: Rules) -> Record:
    """`rules` apply unless the deal is a record that has its own."""
    if len(data) > 1024 * MOST_KB:
        raise Malformed(gettext_noop("A deal may be at most %(most)s KB."), most=MOST_KB)
    record = parse_record({"game": "klondike"} | _only_deal(data, rules))
    if not isinstance(record, Record):
        raise Malformed(gettext_noop("This is a record of All Fours, not of Klondike."))
    if len(record.moves) > MOST_MOVES:
        raise Malformed(gettext_noop("A game may bring at most %(most)s moves."), most=MOST_MOVES)
    record.replay()
    return record


def _only_deal(data: bytes, rules: Rules) -> Json:
    deals: list[Json] = []
    stray = None
    for found in Reader(rules, MOST_TEXT_LINES).read(io.BytesIO(data)):
        if isinstance(found, Stray):
            stray = stray or found
        elif isinstance(found, Malformed):
            raise found
        elif deals:
            raise Malformed(gettext_noop("This holds more than one record. Bring one at a time."))
        else:
            deals.append(found)
    if not deals:
        raise stray or Malformed(
            gettext_noop("Paste a deal, type a game number, or choose a file.")
        )
    return deals[0]
