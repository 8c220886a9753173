"""Reads a deal that a player brings: a record, a PySolFC layout or a PySolFC game number."""

import io
import re
from dataclasses import asdict

from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

from games.engine.files import read_lines, read_records
from games.engine.klondike.record import Record
from games.engine.klondike.rules import Rules
from games.engine.malformed import Malformed
from games.engine.records import parse_record
from games.engine.words import gettext_noop

MOST_KB = 128
MOST_MOVES = 2_000

_GAME_NUMBER = re.compile(r"(?:game ?)?#?(ms)?([0-9]+)", re.IGNORECASE)
_NUMBER_PUNCTUATION = re.compile(r"(?<=[0-9])[ ,.'-](?=[0-9]{3})|(?<=[#s]) ")
_MOST_DIGITS = 20
_MOST_MS = 2**33 - 1


def read_deal(data: bytes, rules: Rules) -> Record:
    """`rules` apply unless the deal is a record that has its own."""
    if len(data) > 1024 * MOST_KB:
        raise Malformed(gettext_noop("A deal may be at most %(most)s KB."), most=MOST_KB)
    lines = read_lines(io.BytesIO(data))
    text = "".join(line for line in lines if not line.lstrip().startswith("```")).strip()
    if not text:
        raise Malformed(gettext_noop("Paste a deal, type a game number, or choose a file."))
    if "{" in text:
        return _record(data, rules)
    if number := _GAME_NUMBER.fullmatch(_NUMBER_PUNCTUATION.sub("", text)):
        text = _numbered_layout(number[2], is_ms=bool(number[1]))
    return _layout(text, rules)


def _record(data: bytes, rules: Rules) -> Record:
    found = read_records(io.BytesIO(data))
    first = next(found, None)
    if not isinstance(first, dict):
        raise first or Malformed(gettext_noop("There is no record in this."))
    if next(found, None) is not None:
        raise Malformed(gettext_noop("This holds more than one record. Bring one at a time."))
    record = parse_record({"game": "klondike", "rules": asdict(rules)} | first)
    if not isinstance(record, Record):
        raise Malformed(gettext_noop("This is a record of All Fours, not of Klondike."))
    if len(record.moves) > MOST_MOVES:
        raise Malformed(gettext_noop("A game may bring at most %(most)s moves."), most=MOST_MOVES)
    record.replay()
    return record


def _numbered_layout(digits: str, is_ms: bool) -> str:
    if len(digits) > _MOST_DIGITS or int(digits) == 0 or (is_ms and int(digits) > _MOST_MS):
        raise Malformed(gettext_noop("PySolFC has no game of that number."))
    deals = RandomBase.DEALS_MS if is_ms else RandomBase.DEALS_PYSOLFC
    return str(PySolGame("klondike", int(digits), deals).calc_layout_string(CardRenderer(True)))


def _layout(text: str, rules: Rules) -> Record:
    """A line `Talon: 4H AC ...`, and a line for each column with hidden cards in `<>`."""
    stock, columns = None, []
    for line in text.splitlines():
        label, _, cards = line.rpartition(":")
        words = re.sub("[<>,]", " ", cards).split()
        label = label.strip().lower()
        if label in ("talon", "stock"):
            stock = words
        elif label.startswith("foundation"):
            if any(not word.endswith(("-0", "-")) for word in words):
                raise Malformed(gettext_noop("A layout must be as dealt, with no card home."))
        elif words and not line.lstrip().startswith("#"):
            columns.append(words)
    if stock is None:
        raise Malformed(
            gettext_noop(
                "This is not a record, a game number, or a layout with a line that starts Talon:"
            )
        )
    if [len(column) for column in columns] == [7, 6, 5, 4, 3, 2, 1]:
        columns.reverse()
    return Record.parse({"rules": asdict(rules), "tableau": columns, "stock": stock})
