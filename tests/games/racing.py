"""Real threads, each with a database connection of its own. Use with `transactional_db`."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

from django.db import connection

from games import store, transactions


def race(*runners):
    """Run these at once. None of them starts to write until all have read."""
    line = threading.Barrier(len(runners), timeout=30)
    writing = store.writing
    crossed = set()

    @contextmanager
    def writing_together(**options):
        if threading.get_ident() not in crossed:
            crossed.add(threading.get_ident())
            line.wait()
        with writing(**options):
            yield

    def run(runner):
        try:
            return runner()
        finally:
            connection.close()

    with (
        mock.patch.object(store, "writing", writing_together),
        mock.patch.object(transactions, "writing", writing_together),
        ThreadPoolExecutor(len(runners)) as threads,
    ):
        return list(threads.map(run, runners))
