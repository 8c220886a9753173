"""Finds records, and Klondike deals as other tools write them, among the text around them."""

import html
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import BinaryIO

from games.engine.digits import ascii_digits
from games.engine.fields import Json
from games.engine.files import MAX_RECORD_CHARS, Framer, read_lines
from games.engine.klondike import numbered, solvitaire
from games.engine.klondike.layouts import Layout
from games.engine.klondike.rules import PRESETS, Rules
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop

DEFAULT_PRESET = "relaxed-1"
"""For another tool's deal. None of those tools limits the passes unless told to."""

_MANY_DIGITS = 40
_MOST_HELD = 1_000
_LONGEST_TEXT = 2_000

_COLOUR = re.compile(r"\x1b\[[0-9;]*+[mK]")
_QUOTING = re.compile(r"^(?:\s*+>)++ ?")
_JSON = re.compile(r'\s*+(?:{|\[\s*+(?:$|[\[{"])|"[^"]*+"\s*+:)')
_LABEL = re.compile(r'^[^{"/]*:\s*+(?={\s*+(?:"|$))')
_SENTENCE = re.compile(r'\s*+[^{["/#][^{["/]*+"?({\s*+".*})[^][{}]*+')
_TAG = r"</?(?:pre|code|p|br) ?/?>|\[/?(?:code|quote)\]"
# Unless a deal follows at once, several backticks open a fence, and a word is its language.
_OPENING = re.compile(rf"^\s*+(?:{_TAG}|`(?!`)|`++(?=[\[{{0-9]|\w++ ?[:#0-9]))++", re.I)
_CLOSING = re.compile(rf"(?:{_TAG}|(?<=[^`\s])`++){{1,3}}(?=\s*+$)", re.I)
_COMMENT = re.compile(r"#|//|```|~~~")
_PROMPT = re.compile(r"(?:\S+@\S+(?: \S+)?)?[$%] |(?:PS )?[A-Z]:\\[^>]*>")
_VERDICT = re.compile(r"(?:Solved|Minimal solution) in \d|(?:Impossible|Unknown)\. Max cards")
_DIGITS = re.compile(r"[0-9][0-9 ,-]*")
_LONG_NUMBER = re.compile(rf"[0-9]{{{_MANY_DIGITS},}}")

Found = Json | Malformed


class Stray(Malformed):
    """A line that is no deal and goes with none."""


class GivenRules(Json):
    """A record whose rules the reader supplied, so that an answer can say which they were."""


@dataclass(frozen=True, slots=True)
class _Line:
    """A line outside any deal. What comes next shows whether it is a title."""

    number: int
    digits: str | None = None
    """The game number or deck string that it gives."""
    is_broken_deck: bool = False
    """It has so many digits that a number below it may be the rest of them."""
    mentions: tuple[str, ...] = ()
    """Game numbers in its prose, which count only if there is no other deal."""


class Reader:
    """Takes a line at a time, and gives each deal as a record or as the reason why it is none.

    In JSON Lines every line is owed an answer, so there other text is an error. Around any
    other form it is skipped. `rules` are for Klondike deals that have none. Text is slow to sift,
    so past `most_text_lines` of it `Malformed` is raised.

    >>> reader = Reader()
    >>> [*reader.feed("My Sunday deal"), *reader.feed("> Game 24"), *reader.finish()][0]["stock"][0]
    'TC'
    """

    def __init__(self, rules: Rules | None = None, most_text_lines: float = math.inf) -> None:
        self._rules = rules
        self._most_text_lines = most_text_lines
        self._text_lines = 0
        self._number = 0
        self._framer = Framer()
        self._layout = Layout()
        self._layout_line = 0
        self._deck = ""
        self._held: list[_Line] = []
        self._among_json_lines = False
        self._has_found = False

    def read(self, stream: BinaryIO) -> Iterator[Found]:
        for line in read_lines(stream):
            yield from self.feed(line)
        yield from self.finish()

    def feed(self, line: str) -> Iterator[Found]:
        self._number += 1
        if len(line) <= MAX_RECORD_CHARS:
            line = _without_markup(_QUOTING.sub("", _COLOUR.sub("", line)))
            if not self._framer.is_open and not self._among_json_lines:
                line = _without_prose(line)
        if self._framer.is_open or _JSON.match(line) or len(line) > MAX_RECORD_CHARS:
            yield from self._end_text()
            yield from self._records(self._framer.feed(line, self._number))
        else:
            text = ascii_digits(html.unescape(line.strip()[:_LONGEST_TEXT]))
            yield from self._text(" ".join(text.split()))
        if self._among_json_lines or len(self._held) > _MOST_HELD:
            yield from self._release()

    def pause(self) -> Iterator[Found]:
        """Answer what can be answered, since the writer may be waiting for that."""
        if self._layout.is_whole:
            yield from self._end_layout()
        if not (self._layout.is_begun or self._deck or self._framer.is_open):
            yield from self._release()

    def finish(self) -> Iterator[Found]:
        yield from self._records(self._framer.finish())
        yield from self._end_text()
        yield from self._release()

    def _records(self, found: Iterator[Found]) -> Iterator[Found]:
        for data in found:
            is_theirs = isinstance(data, dict) and solvitaire.is_theirs(data)
            self._among_json_lines = self._framer.among_json_lines and not is_theirs
            yield from self._release() if self._among_json_lines else self._drop_title()
            self._has_found = True
            yield data if isinstance(data, Malformed) else self._record(data, is_theirs)

    def _record(self, data: Json, is_theirs: bool) -> Found:
        try:
            return self._with_rules(solvitaire.as_ours(data), is_theirs)
        except Malformed as error:
            return error

    def _with_rules(self, data: Json, is_theirs: bool) -> Json:
        rules = self._rules or (PRESETS[DEFAULT_PRESET] if is_theirs else None)
        if rules and "rules" not in data and "tableau" in data and "packs" not in data:
            return GivenRules(data, rules=rules.preset or asdict(rules))
        return data

    def _text(self, line: str) -> Iterator[Found]:
        if not line and not self._layout.is_whole:
            return
        self._text_lines += bool(line) and not _COMMENT.match(line)
        if self._text_lines > self._most_text_lines:
            raise Malformed(
                gettext_noop("A deal may come with at most %(most)s lines of text."),
                most=self._most_text_lines,
            )
        if digits := self._piece_of_deck(line):
            yield from self._end_layout()
            if len(digits) == numbered.DECK_DIGITS:
                yield from self._end_deck()
            self._deck += digits
            if len(self._deck) >= numbered.DECK_DIGITS:
                yield from self._end_deck()
            return
        if line:
            yield from self._end_deck()
        game = numbered.game_number(line)
        is_comment = bool(_COMMENT.match(line)) and not game
        if is_comment or self._take(line):
            return
        if self._layout.is_whole or Layout().take(line):
            yield from self._end_layout()
            if self._take(line):
                return
        given = game or numbered.deck_string(line)
        is_broken_deck = not given and sum(map(str.isdigit, line)) > _MANY_DIGITS
        if game and any(held.is_broken_deck for held in self._held[-3:]):
            given = None
        if given or is_broken_deck or (line and not _is_aside(line)):
            mentions = tuple(numbered.mentioned_games(line))
            self._held.append(_Line(self._number, given, is_broken_deck, mentions))

    def _piece_of_deck(self, line: str) -> str:
        """Mail wraps a deck string, and its short last line must not pass for a game number."""
        if self._among_json_lines or _is_aside(line):
            return ""
        if _DIGITS.fullmatch(line):
            digits = re.sub("[^0-9]", "", line)
            return digits if self._deck or len(digits) > numbered.MOST_NUMBER_DIGITS else ""
        return "".join(_LONG_NUMBER.findall(line))

    def _take(self, line: str) -> bool:
        if self._among_json_lines or not self._layout.take(line):
            return False
        self._layout_line = self._number
        return True

    def _end_text(self) -> Iterator[Found]:
        yield from self._end_layout()
        yield from self._end_deck()

    def _end_layout(self) -> Iterator[Found]:
        layout, self._layout = self._layout, Layout()
        # A few lines of cards with no talon may be a solution.
        if layout.stock is not None or len(layout.columns) == 7:
            yield from self._drop_title()
            yield self._deal(layout.deal)
        elif layout != Layout():
            self._held.append(_Line(self._layout_line))

    def _end_deck(self) -> Iterator[Found]:
        deck, self._deck = self._deck, ""
        if deck:
            yield from self._drop_title()
            yield self._deal(partial(numbered.deal_of, deck))

    def _drop_title(self) -> Iterator[Found]:
        """The last number before a deal names it, as in "Game 24". Earlier ones are deals."""
        self._held = [line for line in self._held if line.digits][:-1]
        yield from self._release()

    def _release(self) -> Iterator[Found]:
        held, self._held = self._held, []
        is_skipped = self._has_found or any(line.digits for line in held)
        mentions = {number for line in held for number in line.mentions}
        if len(mentions) == 1 and not (is_skipped or self._among_json_lines):
            yield self._deal(partial(numbered.deal_of, *mentions))
            return
        for line in held:
            if self._among_json_lines:
                yield Stray(
                    gettext_noop(
                        "Line %(line)s is not a JSON object. In JSON Lines, each line is a record."
                    ),
                    line=line.number,
                )
            elif line.digits:
                yield self._deal(partial(numbered.deal_of, line.digits))
            elif not is_skipped:
                yield Stray(
                    gettext_noop(
                        "Line %(line)s is not a record, a game number, or a layout. A record is "
                        'JSON, a layout has a line that starts "Talon:", and a deck string has '
                        "156 digits."
                    ),
                    line=line.number,
                )

    def _deal(self, read: Callable[[], Json]) -> Found:
        self._has_found = True
        try:
            return self._with_rules({"game": "klondike", **read()}, is_theirs=True)
        except Malformed as error:
            return error


def _is_aside(line: str) -> bool:
    """Whether the line is plainly no attempt at a record."""
    return any(pattern.match(line) for pattern in (_COMMENT, _PROMPT, _VERDICT))


def _without_markup(line: str) -> str:
    """Only the line's ends are touched, where no JSON string can be."""
    return _CLOSING.sub("", _OPENING.sub("", line))


def _without_prose(line: str) -> str:
    """The JSON that a line introduces, or has in the middle of a sentence."""
    found = _SENTENCE.fullmatch(line)
    return found[1] + "\n" if found and '"stock"' in found[1] else _LABEL.sub("", line)
