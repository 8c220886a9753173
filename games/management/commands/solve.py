import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games.ai.klondike.fast_solver import solve
from games.engine.fields import Json
from games.engine.klondike.record import Record
from games.engine.malformed import Malformed, quote
from games.engine.reader import GivenRules
from games.engine.records import parse_record
from games.management.records import RecordCommand, add_rules_argument


def seconds(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise ArgumentTypeError(f"give a number above 0, such as 2 or 0.5, not {quote(text)}")
    return number


class Command(RecordCommand):
    help = "Say whether each Klondike record's last position can be won, and how."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_rules_argument(parser)
        parser.add_argument(
            "--seconds",
            type=seconds,
            default=5.0,
            metavar="N",
            help="the most time to spend on one record (default: 5)",
        )

    def answer(self, record: Json, options: dict[str, Any]) -> Json:
        parsed = parse_record(record)
        if not isinstance(parsed, Record):
            raise Malformed("This is a game of All Fours, and only Klondike can be solved.")
        verdict, moves = solve(parsed.rules, parsed.replay().position, options["seconds"])
        answer: Json = {"verdict": verdict, "moves": [str(move) for move in moves]}
        if isinstance(record, GivenRules):
            answer["rules"] = record["rules"]
        return answer
