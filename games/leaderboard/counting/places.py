"""Reads ranks and pages through a board's bands, and keeps the bands true as standings change."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from django.db import connection
from django.db.models import QuerySet, Value

from games.leaderboard.catalogue.tallies import first_of_equals
from games.leaderboard.counting.bands import Bands
from games.leaderboard.models import Census, CensusChange, Standing
from games.transactions import hold_if_free

Censuses = Mapping[str, Bands]
Changes = Mapping[str, Sequence[tuple[int, int]]]
"""For each board, as `CensusChange.keys`."""

MARKS_AT_A_TIME = 200
"""A query can have only so many columns."""

# Plain SQL: a profile asks for dozens of these, which the ORM is slow to build.
_COUNT_IN_SPAN = (
    f'(SELECT COUNT(*) FROM "{Standing._meta.db_table}"'
    ' WHERE "listed" AND "board" = %s AND "key" >= %s AND "key" < %s)'
)


def bands_of(boards: Collection[str]) -> Censuses:
    return _read(boards)[0]


def rows_on(board: str, bands: Bands, skip: int, count: int) -> list[Standing]:
    start = bands.around_place(skip)
    offset = skip - start.before
    return list(_from(board, start.key)[offset : offset + count])


def leaders_on(boards: Collection[str], count: int) -> list[Standing]:
    """The first rows of several boards, in one query.

    SQLite allows no limit on a part of a union, and PostgreSQL answers an `OR` of these
    subqueries by reading the whole table. So each part selects from its own subquery.
    """
    tops = (_listed_on(board).order_by("key").values("pk")[:count] for board in boards)
    parts = [Standing.objects.filter(pk__in=top) for top in tops]
    return list(parts[0].union(*parts[1:], all=True)) if parts else []


def rows_ahead(marks: Sequence[tuple[str, int]], bands: Censuses) -> list[int]:
    """How many rows come before each of these keys on its board, in one query."""
    if not marks:
        return []
    starts = [bands[board].around_key(key) for board, key in marks]
    spans = [(board, start.key, key) for (board, key), start in zip(marks, starts, strict=True)]
    values: list[Any] = [value for span in spans for value in span]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join([_COUNT_IN_SPAN] * len(spans))}", values)
        within = cursor.fetchone()
    return [start.before + rows for start, rows in zip(starts, within, strict=True)]


def ranks_of(rows: Sequence[Standing], bands: Censuses) -> list[int]:
    """Equals share a rank."""
    marks = [(row.board, first_of_equals(row.key)) for row in rows]
    batches = (marks[at : at + MARKS_AT_A_TIME] for at in range(0, len(marks), MARKS_AT_A_TIME))
    return [ahead + 1 for batch in batches for ahead in rows_ahead(batch, bands)]


def swap(old: Sequence[Standing], new: Sequence[Standing]) -> None:
    """Delete some standings and add others. Nothing else may write to any."""
    _fold(_replace(old, new), is_alone=True)


def swap_beside_others(old: Sequence[Standing], new: Sequence[Standing]) -> None:
    """The same, while other players' rows may be changing too. It waits for nobody."""
    if not (changes := _replace(old, new)):
        return
    if hold_if_free("censuses"):
        _fold(changes, is_alone=connection.vendor == "sqlite")
    else:
        _leave(changes)


def fold_changes(boards: Collection[str]) -> None:
    """Do what endings left undone. Nothing else may write to the standings."""
    _fold(dict.fromkeys(boards, ()), is_alone=True)


def take_census(board: str) -> None:
    """Count a board's bands from its rows. Nothing else may write to the standings."""
    Census.objects.filter(board=board).delete()
    CensusChange.objects.filter(board=board).delete()
    _fold({board: [(0, _listed_on(board).count())]}, is_alone=True)


def board_after(name: str) -> str | None:
    """The next that has a listed row or a census."""
    tables = (Standing.objects.filter(listed=True), Census.objects, CensusChange.objects)
    later = (rows.filter(board__gt=name).order_by("board").values("board")[:1] for rows in tables)
    names = [row["board"] for first in later for row in first]
    if not names:
        return None
    # The database chooses, since its order of names need not be Python's.
    with connection.cursor() as cursor:
        each = " UNION ".join(["SELECT %s AS name"] * len(names))
        cursor.execute(f"SELECT MIN(name) FROM ({each}) AS names", names)
        return str(cursor.fetchone()[0])


def _read(boards: Collection[str]) -> tuple[Censuses, list[int]]:
    """The bands, and the ids of the changes in them. One query, so no fold comes in between."""
    censuses = Census.objects.filter(board__in=boards).values_list("board", "bands", Value(0))
    changes = CensusChange.objects.filter(board__in=boards).values_list("board", "keys", "pk")
    rows = list(censuses.union(changes, all=True))
    bands = defaultdict(Bands, {board: Bands(stored) for board, stored, pk in rows if not pk})
    for board, keys, pk in rows:
        for key, change in keys if pk else ():
            bands[board].add(key, change)
    return bands, [pk for _board, _keys, pk in rows if pk]


def _replace(old: Sequence[Standing], new: Sequence[Standing]) -> Changes:
    Standing.objects.filter(pk__in=[row.pk for row in old]).delete()
    Standing.objects.bulk_create(new)
    changes = defaultdict(list)
    for rows, change in ((old, -1), (new, 1)):
        for row in rows:
            if row.listed:
                changes[row.board].append((row.key, change))
    return changes


def _fold(changes: Changes, is_alone: bool) -> None:
    """Splitting a band reads its rows, so it waits for a time when none can be changing."""
    bands, folded = _read(changes.keys())
    for board, keys in changes.items():
        for key, change in keys:
            bands[board].add(key, change)
        if is_alone:
            bands[board].split(partial(_key_after, board))
    if folded:
        CensusChange.objects.filter(pk__in=folded).delete()
    Census.objects.filter(board__in=changes.keys()).delete()
    Census.objects.bulk_create(
        Census(board=board, bands=bands[board].dump()) for board in changes if bands[board].total
    )
    _leave({board: () for board in changes if bands[board].needs_a_split})


def _leave(changes: Changes) -> None:
    CensusChange.objects.bulk_create(
        CensusChange(board=board, keys=keys) for board, keys in changes.items()
    )


def _listed_on(board: str) -> QuerySet[Standing]:
    return Standing.objects.filter(board=board, listed=True)


def _from(board: str, key: int) -> QuerySet[Standing]:
    return _listed_on(board).filter(key__gte=key).order_by("key")


def _key_after(board: str, start: int, rows: int) -> int:
    return _from(board, start).values_list("key", flat=True)[rows]
