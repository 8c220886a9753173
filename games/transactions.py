"""Transactions that write, and the order in which they take their locks.

So that none deadlocks on PostgreSQL, that order is: guests' rows, "play now"'s queue, an event, a
table, `RESULTS`, players, a game, a match or a race, players' standings at a club. Only the holder
of an event takes several of its tables, and then all of them before anything later. A race's lane
counts for nobody, so it alone is taken before its players. Whoever shares `RESULTS` must not go on
to ask for it alone.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

_write_lock = threading.Lock()


@contextmanager
def writing(savepoint: bool = True) -> Iterator[None]:
    """A transaction that will write.

    SQLite has one writer at a time, and those who wait for it sleep and poll, so that some
    starve. Our threads queue on a lock instead.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite" or database.in_atomic_block:
        with transaction.atomic(savepoint=savepoint):
            yield
        return
    with ExitStack() as turn:
        turn.enter_context(_write_lock)
        with transaction.atomic():
            # Whatever follows the commit, such as drawing boards, need keep nobody waiting.
            transaction.on_commit(turn.close)
            yield


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """A transaction that no other of this name runs beside, in any process."""
    with writing():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])
        yield


def after_commit(work: Callable[[], object]) -> None:
    """If it fails, that is logged, and neither the caller nor later work is the worse for it."""
    # Django logs a failure by the function's name, and raises for a `partial`, which has none.
    transaction.on_commit(lambda: work(), robust=True)


def share(name: str) -> None:
    """Until this transaction ends, keep out `one_at_a_time(name)` but not others who share."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock_shared(hashtext(%s))", [name])


def hold_each(names: Iterable[str]) -> None:
    """Hold these until this transaction ends. Everyone takes them in the same order."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock(hashtextextended(name, 0))"
                " FROM unnest(%s::text[]) AS name",
                [sorted(names)],
            )


def hold_if_free(name: str) -> bool:
    """Hold this until the transaction ends, unless that would mean waiting for it."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(hashtext(%s))", [name])
        return bool(cursor.fetchone()[0])
