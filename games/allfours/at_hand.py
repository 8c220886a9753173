"""Keeps a table's rows between moves, since building them costs more than making one.

The database still decides. One small query reads what a move changes, and says whether the
rest is as it was.
"""

import threading
import weakref
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

import orjson
from django.db import connection, transaction
from django.db.models import Model
from django.db.models.base import ModelState

from games.allfours.models import Table, find_table

M = TypeVar("M", bound=Model)

MOST_KEPT = 2000

_COLUMNS = {"public_id": "t.public_id", "game__id": "g.id"}
_QUERY = """
    SELECT t.id, g.snapshot, g.version, g.assisted, g.moved_at, g.due_at,
        g.public_id, t.revision, t.host_id, u.id, u.username, u.is_active
    FROM allfours_table t
    JOIN games_game g ON g.id = t.game_id AND g.ended_at IS NULL
    JOIN games_seat s ON s.game_id = g.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE {} = %s ORDER BY s.number
"""

Marks = list[tuple[Any, ...]]
"""The query's second line, for each seat. Every other change raises the table's revision."""

_kept: dict[int, tuple[Marks, Table]] = {}
_lock = threading.Lock()


def table_at_hand(**lookup: int | str) -> Table:
    """As `find_table`, by `public_id` or `game__id`. It is no use while `changing` the table."""
    [(field, value)] = lookup.items()
    with connection.cursor() as cursor:
        cursor.execute(_QUERY.format(_COLUMNS[field]), [value])
        rows = cursor.fetchall()
    if not rows:
        return find_table(**lookup)
    table_id, snapshot, version, assisted, moved_at, due_at = rows[0][:6]
    marks, kept = _kept.get(table_id, (None, None))
    if kept is None or marks != [row[6:] for row in rows]:
        return _read_and_keep(lookup)
    table = _copy_of(kept)
    game = table.game
    assert game
    game.snapshot, game.version, game.assisted = orjson.loads(snapshot), version, assisted
    game.moved_at, game.due_at = _in_utc(moved_at), due_at and _in_utc(due_at)
    return table


def _read_and_keep(lookup: dict[str, int | str]) -> Table:
    table = find_table(**lookup)
    if table.game and not table.game.is_over:
        users = (seat.user for seat in table.game.seating)
        marks: Marks = [
            (table.game.public_id, table.revision, table.host_id)
            + ((user.pk, user.username, user.is_active) if user else (None, None, None))
            for user in users
        ]
        # Not sooner: what was read may yet be rolled back.
        transaction.on_commit(partial(_keep, marks, _copy_of(table)))
    return table


def _keep(marks: Marks, table: Table) -> None:
    assert table.game
    table.game.snapshot = None  # It is read afresh each time.
    with _lock:
        _kept[table.pk] = marks, table
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]


def _copy_of(kept: Table) -> Table:
    """A move changes the game that it is made in, so everyone gets their own.

    The game has a table of its own, which points back weakly. With a cycle, every move would
    leave its snapshot to the garbage collector, and everyone waits while that runs.
    """
    assert kept.game
    table, game, games_table = _twin(kept), _twin(kept.game), _twin(kept)
    table._state.fields_cache["game"] = game
    game._state.fields_cache["table"] = games_table
    games_table._state.fields_cache["game"] = weakref.proxy(game)
    return table


def _twin(row: M) -> M:
    """As `copy.copy`, which goes by way of pickling and takes five times as long."""
    twin, state = object.__new__(type(row)), ModelState()
    state.db, state.adding = row._state.db, False
    twin.__dict__ = vars(row) | {"_state": state}
    return twin


def _in_utc(moment: datetime) -> datetime:
    """SQLite's times have no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
