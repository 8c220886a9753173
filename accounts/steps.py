"""Long jobs done in short transactions, with gaps between them in which moves are written."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

Transaction = Callable[[], AbstractContextManager[object]]

ROWS = 200
STEP_SECONDS = 0.025
LONGEST_GAP_SECONDS = 0.1
SPARE_SECONDS = 0.005


@contextmanager
def step(writing: Transaction = transaction.atomic) -> Iterator[None]:
    """One short transaction, and then a gap. Inside another transaction there can be no gap.

    A writer that waits for SQLite sleeps between tries, for about as long as it has waited so far
    and at most 100 ms. So a gap as long as the step lets in everyone whom the step kept out.
    """
    with writing():
        began = time.monotonic()
        yield
    if connection.in_atomic_block:
        return
    if not threading.main_thread().is_alive():
        raise SystemExit  # The server is stopping, and waits for this thread.
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, LONGEST_GAP_SECONDS) + SPARE_SECONDS)


def drain(
    rows: QuerySet[Any],
    work: Callable[[QuerySet[Any]], object] = QuerySet.delete,
    size: int = ROWS,
    writing: Transaction = transaction.atomic,
) -> None:
    """Do `work` on `rows`, `size` of them in each step. By default it deletes them.

    The work must take its rows out of `rows`, so that after a crash the same call does the rest.
    They are looked for between steps, where a slow search keeps nobody waiting.
    """
    while ids := list(rows.order_by().values_list("pk", flat=True)[:size]):
        with step(writing):
            work(rows.filter(pk__in=ids))


def through(
    rows: QuerySet[Any],
    work: Callable[[QuerySet[Any]], object] = QuerySet.delete,
    size: int = ROWS,
    writing: Transaction = transaction.atomic,
) -> None:
    """Like `drain`, for rows that are slow to find and that nothing else will change.

    They are looked for once. A step takes `size` of them at a time, until its time is up.
    """
    ids = sorted(set(rows.order_by().values_list("pk", flat=True)))
    done = 0
    while done < len(ids):
        with step(writing):
            ends = time.monotonic() + STEP_SECONDS
            while done < len(ids):
                work(QuerySet(rows.model).filter(pk__in=ids[done : done + size]))
                done += size
                if time.monotonic() >= ends:
                    break
