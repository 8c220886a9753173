from argparse import ArgumentParser
from typing import Any

from games.engine.fields import Json
from games.engine.records import replay
from games.management.records import RecordCommand, add_rules_argument


class Command(RecordCommand):
    help = "Check game records against the rules, and describe each one's last position."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_rules_argument(parser)

    def answer(self, record: Json, options: dict[str, Any]) -> Json:
        return replay(record)
