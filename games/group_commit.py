"""Makes many moves in one commit.

SQLite has one writer at a time, and each commit waits for the disk. So one thread does all the
jobs that are waiting in one transaction, a round, and the more there are the less each costs.
Nobody hears of a move until its round is committed. Then the thread rests while the event loop
sends the boards: two threads at once would spend a quarter of their time passing Python's lock.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from django.db import connection, transaction

from games import live, store

T = TypeVar("T")
Work = Callable[[], Any]

MOST_IN_A_ROUND = 50
"""Other writers wait for a round to end."""
REST = 0.002
"""Long enough for the loop to begin sending. It ends only once the loop has done so."""


class Answer(NamedTuple):
    value: Any = None
    error: Exception | None = None


class Clerk:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="clerk")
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
        while count := min(len(self._waiting), MOST_IN_A_ROUND):
            jobs, futures = zip(*(self._waiting.popleft() for _ in range(count)), strict=True)
            answers = await loop.run_in_executor(self._thread, do_round, jobs)
            for future, answer in zip(futures, answers, strict=True):
                if not future.cancelled():
                    future.set_result(answer)
            await asyncio.sleep(REST)


def do_round(jobs: Sequence[Work]) -> list[Answer]:
    """A job that raises fails alone. One may be run twice, and then only the second counts."""
    try:
        with live.all_at_once(), store.writing():
            answers = [_attempt(job) for job in jobs]
            is_spoilt = transaction.get_rollback()
        # A write that fails undoes its whole round, since savepoints would slow every move.
        return [_attempt(job) for job in jobs] if is_spoilt else answers
    except Exception as error:
        return [Answer(error=error)] * len(jobs)
    finally:
        connection.close_if_unusable_or_obsolete()


def _attempt(job: Work) -> Answer:
    try:
        return Answer(job())
    except Exception as error:
        return Answer(error=error)
