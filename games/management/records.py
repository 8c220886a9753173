"""The base of the commands that answer each record in a file with a line of JSON."""

import io
import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, nullcontext
from threading import Thread
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError

from games.engine.fields import BadMove, Json
from games.engine.klondike.rules import PRESETS
from games.engine.malformed import Malformed
from games.engine.reader import DEFAULT_PRESET, Found, Reader

PAUSE_SECONDS = 0.25


class _Pipe(io.RawIOBase):
    """Standard input, which says when its writer has paused.

    A line of text may be a title or a bad record. If nothing follows it, a script may be waiting
    for its answer.
    """

    def __init__(self, on_pause: Callable[[], None]) -> None:
        self._on_pause = on_pause

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Windows cannot `select` on a pipe, and an executor's thread would hold up the exit.
        read: Future[bytes] = Future()
        Thread(target=_read_into, args=(read, sys.stdin.fileno(), len(buffer)), daemon=True).start()
        if wait([read], PAUSE_SECONDS).not_done:
            self._on_pause()
        data = read.result()
        buffer[: len(data)] = data
        return len(data)


def _read_into(read: Future[bytes], descriptor: int, most: int) -> None:
    try:
        read.set_result(os.read(descriptor, most))
    except OSError as error:
        read.set_exception(error)


def add_rules_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=str.lower,
        choices=list(PRESETS),
        help="for Klondike deals that have no rules of their own "
        f"(default: classic-1 for a record, {DEFAULT_PRESET} for another tool's deal)",
    )


def _open(file: str, on_pause: Callable[[], None]) -> AbstractContextManager[BinaryIO]:
    if file != "-":
        return open(file, "rb")
    # A caller in this process may have put a stream with no descriptor in its place.
    if not isinstance(sys.stdin.buffer, io.BufferedReader):
        return nullcontext(sys.stdin.buffer)
    return io.BufferedReader(_Pipe(on_pause))


class RecordCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="JSON records, or deals as other tools write them; - is standard input"
        )

    def answer(self, record: Json, options: dict[str, Any]) -> Json:
        raise NotImplementedError

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        verdicts = set()
        reader = Reader(PRESETS.get(options.get("rules", "")))

        def answer_each(records: Iterable[Found]) -> None:
            for record in records:
                answer = self._answer_or_error(record, options)
                verdicts.add(answer["ok"])
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()

        try:
            with _open(file, on_pause=lambda: answer_each(reader.pause())) as stream:
                answer_each(reader.read(stream))
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough. Keep the final flush quiet too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        if not verdicts:
            raise CommandError(f"There is no record in {'the input' if file == '-' else file}.")
        if False in verdicts:
            sys.exit(1)

    def _answer_or_error(self, record: Json | Malformed, options: dict[str, Any]) -> Json:
        try:
            if isinstance(record, Malformed):
                raise record
            return {"ok": True, **self.answer(record, options)}
        except BadMove as error:
            return {"ok": False, "error": str(error), "move": error.number}
        except Malformed as error:
            return {"ok": False, "error": str(error)}
