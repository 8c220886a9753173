"""The base of the commands that answer each record in a file with a line of JSON."""

import json
import os
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.fields import BadMove, Json
from games.engine.files import read_records
from games.engine.malformed import Malformed


class RecordCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record or JSON Lines; - is standard input")

    def answer(self, record: Json, options: dict[str, Any]) -> Json:
        raise NotImplementedError

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        verdicts = set()
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
                for record in read_records(stream):
                    answer = self._answer_or_error(record, options)
                    verdicts.add(answer["ok"])
                    self.stdout.write(json.dumps(answer))
                    self.stdout.flush()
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
