"""Finds the records in a file, however it was saved."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, BinaryIO

from games.engine.fields import Json
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop

MAX_RECORD_CHARS = 1_000_000
MAX_NESTING = 20

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_STRING_OR_SEAM = re.compile(_STRING.pattern + r"|(?<=})(?P<seam>[\s\ufeff]*+)(?={)")
_BEFORE_A_VALUE = ("[", ",", ":")
_FENCE_OR_COMMENT = ("```", "//")


def read_records(stream: BinaryIO) -> Iterator[Json | Malformed]:
    """Yield each record, or why it could not be read, as soon as its last line arrives.

    The stream holds JSON Lines, pretty-printed records, or one array of records. This is kept
    for other programs: the site reads through `games.engine.reader.Reader`.

    >>> list(read_records(io.BytesIO(b'{"game": "klondike"}\\n{"game": "all')))
    [{'game': 'klondike'}, Malformed('The record is cut short at line 2.')]
    """
    framer = Framer()
    for number, line in enumerate(read_lines(stream), 1):
        yield from framer.feed(line, number)
    yield from framer.finish()


def parse_json(text: str, first_line: int = 1) -> object:
    """`json.loads`, with limits on size and depth, and an error that a person can act on."""
    if len(text) > MAX_RECORD_CHARS:
        raise Malformed(
            gettext_noop("A record may be at most %(most)s characters long."), most=MAX_RECORD_CHARS
        )
    steps = (1 if found[0] in "[{" else -1 for found in _BRACKET.finditer(_STRING.sub("", text)))
    if any(depth > MAX_NESTING for depth in accumulate(steps)):
        raise Malformed(gettext_noop("JSON may nest at most %(most)s deep."), most=MAX_NESTING)
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        raise _explain(error, first_line) from error
    except ValueError as error:
        raise Malformed(gettext_noop("A number in the JSON is far too long.")) from error


def _explain(error: json.JSONDecodeError, first_line: int) -> Malformed:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    line = first_line + error.lineno - 1
    if error.msg.startswith("Unterminated") or (before and not after):
        return Malformed(gettext_noop("The record is cut short at line %(line)s."), line=line)
    # Python 3.13 points at such a comma, and earlier versions at the bracket after it.
    if "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("]", "}"))):
        return Malformed(
            gettext_noop("Line %(line)s has a comma after the last item, which JSON forbids."),
            line=line if after.startswith(",") else first_line + before.count("\n"),
        )
    return Malformed(
        gettext_noop("Line %(line)s, column %(column)s is not valid JSON: %(why)s."),
        line=line,
        column=error.colno,
        why=error.msg.removesuffix(" at"),
    )


@dataclass
class _Passage:
    """The lines of one JSON text, as they are gathered."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    latest: str = ""
    """The last line that was not blank."""

    def add(self, line: str) -> None:
        # Past the limit it will be refused, so only its end is still looked for.
        if self.size <= MAX_RECORD_CHARS:
            self.lines.append(line)
        self.size += len(line)
        bare = _STRING.sub("", line)
        self.depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        self.latest = line if line.strip() else self.latest

    def records(self) -> list[Json] | list[Malformed]:
        try:
            value = parse_json("".join(self.lines), self.first_line)
        except Malformed as error:
            return [error]
        values: list[Any] = value if isinstance(value, list) else [value]
        if values and all(isinstance(item, dict) for item in values):
            return values
        return [Malformed(gettext_noop('A record is a JSON object, as in {"game": ...}.'))]

    def is_whole(self, among_json_lines: bool) -> bool:
        """Whether to answer now. Waiting on a line that was cut short would stall a pipe."""
        if self.depth <= 0:
            return True
        opening = self.lines[0].strip()
        if len(self.lines) > 1 or opening == "{":
            return False
        if among_json_lines or self.depth > MAX_NESTING or self.size > MAX_RECORD_CHARS:
            return True
        opens_records = opening == "[" or opening.removeprefix("[").lstrip().startswith("{")
        return not (opens_records and opening.endswith(("{", *_BEFORE_A_VALUE)))

    def is_cut_short_by(self, line: str) -> bool:
        """Whether this line starts the next record, though the passage is still open."""
        opening = self.lines[0]
        if not line.lstrip().startswith("{"):
            return False
        if not self.latest.rstrip().endswith(_BEFORE_A_VALUE):
            return True
        if opening.lstrip().startswith("[") or _indent(line) > _indent(opening):
            return False
        # Only a record printed without indentation has braces of its own this far left.
        is_unindented = self.latest != opening and _indent(self.latest) == _indent(opening)
        return '"game"' in line or not is_unindented


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class Framer:
    """Gathers lines into records.

    It counts brackets because `json` cannot resume: asking it at each line whether the record is
    whole would take quadratic time, and it cannot say where a broken one ends.
    """

    def __init__(self) -> None:
        self.among_json_lines = False
        self._passage: _Passage | None = None

    @property
    def is_open(self) -> bool:
        return self._passage is not None

    def feed(self, whole_line: str, number: int) -> Iterator[Json | Malformed]:
        is_too_long = self._passage and self._passage.size > MAX_RECORD_CHARS
        if is_too_long and not _BRACKET.search(whole_line):
            return
        for line in _split_at_seams(whole_line):
            if self._passage and self._passage.is_cut_short_by(line):
                yield from self.finish()
            if not self._passage and _is_filler(line):
                continue
            self._passage = passage = self._passage or _Passage(number)
            passage.add(line)
            if passage.is_whole(self.among_json_lines):
                self.among_json_lines |= len(passage.lines) == 1 and line.lstrip().startswith("{")
                yield from self.finish()

    def finish(self) -> Iterator[Json | Malformed]:
        passage, self._passage = self._passage, None
        if passage:
            yield from passage.records()


def _is_filler(line: str) -> bool:
    is_blank = line.isspace() and len(line) <= MAX_RECORD_CHARS
    return not line or is_blank or line.lstrip().startswith(_FENCE_OR_COMMENT)


def _split_at_seams(line: str) -> Iterator[str]:
    """Part `}{`, which is what `cat` makes of files that have no final line end."""
    start = 0
    if len(line) <= MAX_RECORD_CHARS:
        for found in _STRING_OR_SEAM.finditer(line):
            if found["seam"] is not None:
                yield line[start : found.start()]
                start = found.end()
    yield line[start:]


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Decode the stream line by line, cutting off any line that is past the limit."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), errors="replace")
    try:
        while line := text.readline(MAX_RECORD_CHARS + 2):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MAX_RECORD_CHARS)
            # Files joined with `cat` keep their byte order marks; web pages indent with U+00A0.
            yield line.removeprefix("\ufeff").replace("\u00a0", " ")
    finally:
        if not text.closed:
            text.detach()
