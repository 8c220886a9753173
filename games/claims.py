"""Lets one process take a piece of work, and the others pass it by.

A claim is one of PostgreSQL's advisory locks, so it ends with its connection if the process is
killed. It is tried and never waited for, so it has no place in the order of locks. A row held by
`FOR UPDATE SKIP LOCKED` would: a game would be locked before its table and its players.

A claim only saves work. Versions and locks still decide what is done. SQLite has one process,
which gets all that it claims.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django.core.cache import cache
from django.db import connection
from django.db.models import BooleanField, Case, Func, Q, QuerySet, When

Rows = TypeVar("Rows", bound=QuerySet[Any])
T = TypeVar("T")

_NEARLY_A_MINUTE = 55


def unclaimed(rows: Rows, wanted: Q) -> Rows:
    """Those of `rows` that are wanted and free. Reading claims them, so read through `holding`."""
    if connection.vendor != "postgresql":
        return rows.filter(wanted)
    key = f"hashtext('{rows.model._meta.db_table}'), mod(%(expressions)s, 2147483648)::int"
    claim = Func("pk", template=f"pg_try_advisory_lock({key})", output_field=BooleanField())
    # Only CASE keeps the planner from trying the lock on a row before it tests the rest.
    return rows.filter(wanted, Case(When(wanted, then=claim), default=False))


@contextmanager
def holding(read: Callable[[], list[T]]) -> Iterator[list[T]]:
    """Gives what an `unclaimed` query reads, and then lets go of all this connection's claims."""
    found = None
    try:
        yield (found := read())
    finally:
        if found != []:
            _ask("SELECT pg_advisory_unlock_all()")


@contextmanager
def claiming(name: str) -> Iterator[bool]:
    """Says whether the work of this name is ours."""
    is_ours = _ask("SELECT pg_try_advisory_lock(hashtext('claim'), hashtext(%s))", name)
    try:
        yield is_ours
    finally:
        if is_ours:
            _ask("SELECT pg_advisory_unlock(hashtext('claim'), hashtext(%s))", name)


def in_one_process(chore: Callable[[], None]) -> Callable[[], None]:
    """For a chore that the site needs once a minute, however many processes it has."""
    name = f"chore:{chore.__module__}.{chore.__qualname__}"

    @wraps(chore)
    def unless_done() -> None:
        with claiming(name) as is_ours:
            if is_ours and not cache.get(name):
                chore()
                cache.set(name, True, _NEARLY_A_MINUTE)

    return unless_done


def _ask(sql: str, *values: str) -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return bool(cursor.fetchone()[0])
