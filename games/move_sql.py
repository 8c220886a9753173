"""A move's two writes. The ORM would take longer over these than over the rest of a move."""

from datetime import datetime

import orjson
from django.db import DEFAULT_DB_ALIAS, connections

from games.engine.fields import Json
from games.models import Game
from games.referee import Entry

_ROWS_AT_A_TIME = 199
"""Of the log. Some builds of SQLite take at most 999 values in a statement."""


def write_move(
    game: Game, entries: list[Entry], snapshot: Json, version: int, **times: datetime | None
) -> bool:
    """Update the game and append to its log, unless it has moved since it was read."""
    database = connections[DEFAULT_DB_ALIAS]
    values = {name: database.ops.adapt_datetimefield_value(time) for name, time in times.items()}
    with database.cursor() as cursor:
        # Of two racing moves, only one finds the version that both of them read.
        cursor.execute(
            "UPDATE games_game SET snapshot = %s, version = %s, moved_at = %s, due_at = %s,"
            " ended_at = %s WHERE id = %s AND version = %s AND ended_at IS NULL",
            [
                orjson.dumps(snapshot).decode(),
                version,
                values["moved_at"],
                values["due_at"],
                values["ended_at"],
                game.pk,
                game.version,
            ],
        )
        if not cursor.rowcount:
            return False
        rows = [
            (game.pk, number, seat, text, values["moved_at"])
            for number, (seat, text) in enumerate(entries, game.version + 1)
        ]
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            batch = rows[start : start + _ROWS_AT_A_TIME]
            cursor.execute(
                "INSERT INTO games_move (game_id, number, seat, text, made_at) VALUES "
                + ", ".join(["(%s, %s, %s, %s, %s)"] * len(batch)),
                [value for row in batch for value in row],
            )
    return True
