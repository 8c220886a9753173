"""Finds the records in a file, however it was saved."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from games.engine.fields import Json
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop

MAX_RECORD_CHARS = 1_000_000
MAX_NESTING = 20

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[][{}]')


def read_records(stream: BinaryIO) -> Iterator[Json | Malformed]:
    """Yield each record, or why it could not be read, as soon as its last line arrives.

    The stream holds JSON Lines, pretty-printed records, or one array of records.
    """
    for line_number, text in _split(_lines(stream)):
        try:
            value = parse_json(text, line_number)
        except Malformed as error:
            yield error
            continue
        for item in value if isinstance(value, list) and value else [value]:
            if isinstance(item, dict):
                yield item
            else:
                yield Malformed(gettext_noop('A record is a JSON object, as in {"game": ...}.'))


def parse_json(text: str, first_line: int = 1) -> object:
    """`json.loads`, with limits on size and depth, and an error that a person can act on."""
    if len(text) > MAX_RECORD_CHARS:
        raise Malformed(
            gettext_noop("A record may be at most %(most)s characters long."), most=MAX_RECORD_CHARS
        )
    if max(_depths(text), default=0) > MAX_NESTING:
        raise Malformed(gettext_noop("JSON may nest at most %(most)s deep."), most=MAX_NESTING)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Malformed(
            gettext_noop("Line %(line)s, column %(column)s is not valid JSON: %(why)s."),
            line=first_line + error.lineno - 1,
            column=error.colno,
            why=error.msg,
        ) from error
    except ValueError as error:
        raise Malformed(gettext_noop("A number in the JSON is far too long.")) from error


def _depths(text: str, depth: int = 0) -> Iterator[int]:
    """The depth of nesting after each bracket that is not inside a string."""
    for match in _STRING_OR_BRACKET.finditer(text):
        if match[0] in "[]{}":
            depth += 1 if match[0] in "[{" else -1
            yield depth


def _split(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Group lines into JSON texts, each with the number of its first line."""
    held: list[str] = []
    first = depth = size = 0
    for number, line in enumerate(lines, 1):
        if held and line.startswith("{") and held[0].lstrip().startswith("{"):
            # The next record starts while this one is open: it was cut short.
            yield first, "".join(held).rstrip()
            held = []
        if not held:
            if not line.strip():
                continue
            first, depth, size = number, 0, 0
        if size <= MAX_RECORD_CHARS:
            held.append(line)
            size += len(line)
        *_, depth = depth, *_depths(line, depth)
        # A line that opens a record, and stops where no pretty-printer would, is whole.
        broken = len(held) == 1 and not line.rstrip().endswith(("{", "[", ",", ":"))
        if depth <= 0 or broken:
            yield first, "".join(held).rstrip()
            held = []
    if held:
        yield first, "".join(held).rstrip()


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Decode the stream line by line, cutting off any line that is past the limit."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, _encoding(buffered.peek(4)), errors="replace")
    try:
        while line := text.readline(MAX_RECORD_CHARS + 2):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MAX_RECORD_CHARS)
            # Files joined with `cat` keep a byte order mark at each seam.
            yield line.lstrip("\ufeff").replace("\u00a0", " ")
    finally:
        if not text.closed:
            text.detach()


def _encoding(start: bytes) -> str:
    if start.startswith(codecs.BOM_UTF8):
        return "utf-8"
    return json.detect_encoding(start[:4])
