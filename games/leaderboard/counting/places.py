"""Reads ranks and pages through a board's bands, and keeps the bands true as standings change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.leaderboard.catalogue.tallies import first_of_equals
from games.leaderboard.counting.bands import Bands
from games.leaderboard.models import Census, Standing

Censuses = Mapping[str, Bands]

MARKS_AT_A_TIME = 200
"""A query can have only so many columns."""

# Plain SQL: a profile asks for dozens of these, which the ORM is slow to build.
_COUNT_IN_SPAN = (
    f'(SELECT COUNT(*) FROM "{Standing._meta.db_table}"'
    ' WHERE "listed" AND "board" = %s AND "key" >= %s AND "key" < %s)'
)


def bands_of(boards: Collection[str]) -> Censuses:
    stored = Census.objects.filter(board__in=boards).values_list("board", "bands")
    return defaultdict(Bands, {board: Bands(bands) for board, bands in stored})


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
    """Delete some standings and add others. Nothing else may write to them."""
    Standing.objects.filter(pk__in=[row.pk for row in old]).delete()
    Standing.objects.bulk_create(new)

    boards = {row.board for row in (*old, *new) if row.listed}
    bands = bands_of(boards)
    for rows, change in ((old, -1), (new, 1)):
        for row in _listed(rows):
            bands[row.board].add(row.key, change)
    for board in boards:
        bands[board].split(partial(_key_after, board))
    Census.objects.filter(board__in=boards).delete()
    Census.objects.bulk_create(
        Census(board=board, bands=bands[board].dump()) for board in boards if bands[board].total
    )


def _listed(rows: Iterable[Standing]) -> Iterable[Standing]:
    return (row for row in rows if row.listed)


def _listed_on(board: str) -> QuerySet[Standing]:
    return Standing.objects.filter(board=board, listed=True)


def _from(board: str, key: int) -> QuerySet[Standing]:
    return _listed_on(board).filter(key__gte=key).order_by("key")


def _key_after(board: str, start: int, rows: int) -> int:
    return _from(board, start).values_list("key", flat=True)[rows]
