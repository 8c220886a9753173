from typing import Any

from games.engine.fields import Json
from games.engine.records import replay
from games.management.records import RecordCommand


class Command(RecordCommand):
    help = "Check game records against the rules, and describe each one's last position."

    def answer(self, record: Json, options: dict[str, Any]) -> Json:
        return replay(record)
