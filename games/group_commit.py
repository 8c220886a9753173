"""Makes many moves in one commit.

SQLite has one writer at a time, and each commit waits for the disk. With a commit for each move, a
slow disk falls behind at about a hundred tables (see docs/performance.md). So one thread does all
the jobs that are waiting in one transaction, and nobody hears of any until it is committed.

A job may be undone and run again, so it must change nothing but the database. It hands anything
else, such as starting a worker or writing to the cache, to `afterwards`.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from django.db import connection, transaction

from games import live, store
from games.transactions import after_commit

T = TypeVar("T")
Work = Callable[[], Any]

MOST_IN_A_GROUP = 50
"""Other writers wait for a group to be committed."""
REST = 0.002
"""Seconds between groups, in which the event loop sends the boards with Python's lock to itself."""

_is_in_a_job = ContextVar("is_in_a_job", default=False)


class Answer(NamedTuple):
    value: Any = None
    error: Exception | None = None


class GroupCommitter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="group-commit")
        self._waiting: deque[tuple[Work, asyncio.Future[Answer]]] = deque()
        self._working: asyncio.Task[None] | None = None

    async def do(self, work: Callable[[], T], first: bool = False) -> T:
        """Gives what `work` returns or raises, once all that it wrote is committed."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.insert(0 if first else len(self._waiting), (work, answer))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_through())
        value: T
        value, error = await answer
        if error:
            raise error
        return value

    async def _work_through(self) -> None:
        loop = asyncio.get_running_loop()
        while count := min(len(self._waiting), MOST_IN_A_GROUP):
            jobs, futures = zip(*(self._waiting.popleft() for _ in range(count)), strict=True)
            answers = await loop.run_in_executor(self._thread, commit_together, jobs)
            for future, answer in zip(futures, answers, strict=True):
                if not future.cancelled():
                    future.set_result(answer)
            await asyncio.sleep(REST)


def commit_together(jobs: Sequence[Work]) -> list[Answer]:
    """A job that raises fails alone."""
    try:
        with live.all_at_once(), store.writing():
            answers = [_attempt(job) for job in jobs]
            is_spoilt = transaction.get_rollback()
        # A write that fails undoes its whole group, since savepoints would slow every move.
        return [_attempt(job) for job in jobs] if is_spoilt else answers
    except Exception as error:
        return [Answer(error=error)] * len(jobs)
    finally:
        connection.close_if_unusable_or_obsolete()


def afterwards(work: Work) -> None:
    """Do this once the group is committed, and never if it is undone. Outside one, do it now."""
    if _is_in_a_job.get():
        after_commit(work)
    else:
        work()


def _attempt(job: Work) -> Answer:
    token = _is_in_a_job.set(True)
    try:
        return Answer(job())
    except Exception as error:
        return Answer(error=error)
    finally:
        _is_in_a_job.reset(token)
