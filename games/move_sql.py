"""A move's two writes. The ORM would take longer over these than over the rest of a move."""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections

from games.engine.fields import Json
from games.models import Game
from games.referee import Entry
from games.transactions import writing

_ROWS_AT_A_TIME = 199
"""Of the log. Some builds of SQLite take at most 999 values in a statement."""

# Of two racing moves, only one finds the version that both of them read.
_UPDATE = (
    "UPDATE games_game SET snapshot = %s, version = %s, moved_at = %s, due_at = %s,"
    " ended_at = %s WHERE id = %s AND version = %s AND ended_at IS NULL"
)
_INSERT = "INSERT INTO games_move (game_id, number, seat, text, made_at)"
_BOTH = (
    f"WITH moved AS ({_UPDATE} RETURNING id, moved_at) {_INSERT}"
    " SELECT id, number, seat, text, moved_at FROM moved,"
    " json_to_recordset(%s) AS entries (number int, seat int, text text)"
)


def only_a_move() -> AbstractContextManager[None]:
    """For `write_move` and nothing else. PostgreSQL's one statement needs no transaction."""
    is_one_statement = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
    return nullcontext() if is_one_statement else writing(savepoint=False)


def write_move(
    game: Game, entries: list[Entry], snapshot: Json, version: int, **times: datetime | None
) -> bool:
    """Update the game and append to its log, unless it has moved since it was read."""
    database = connections[DEFAULT_DB_ALIAS]
    moved_at, due_at, ended_at = (
        database.ops.adapt_datetimefield_value(times[name])
        for name in ("moved_at", "due_at", "ended_at")
    )
    stored = orjson.dumps(snapshot).decode()
    update: list[Any] = [stored, version, moved_at, due_at, ended_at, game.pk, game.version]
    numbered = list(enumerate(entries, game.version + 1))
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            log = [{"number": number, **entry._asdict()} for number, entry in numbered]
            cursor.execute(_BOTH, [*update, orjson.dumps(log).decode()])
            return bool(cursor.rowcount)
        cursor.execute(_UPDATE, update)
        if not cursor.rowcount:
            return False
        rows = [(game.pk, number, seat, text, moved_at) for number, (seat, text) in numbered]
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            batch = rows[start : start + _ROWS_AT_A_TIME]
            cursor.execute(
                f"{_INSERT} VALUES " + ", ".join(["(%s, %s, %s, %s, %s)"] * len(batch)),
                [value for row in batch for value in row],
            )
    return True
