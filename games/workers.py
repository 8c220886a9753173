"""Bounded pools of low-priority processes, for thinking that must not slow play."""

import logging
import multiprocessing
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar

from django.core.cache import cache
from django.db import connection
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games import measures
from games.ai.worker import settle_in

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)
_crews: list["Crew"] = []

_FAILURE_KEPT_SECONDS = 60


class Busy(Refused):
    status = 429


class Failed(Busy):
    """A job broke. That is no answer, and asking again starts it afresh."""


class Crew:
    """Runs jobs `size` at a time, with at most `backlog` more waiting.

    A job runs on a thread, where it may use the database, and hands its thinking to a
    process through `compute`. No process starts until one is needed.
    """

    def __init__(self, name: str, size: int, backlog: int, niceness: int) -> None:
        self._name = name
        self._size, self._capacity, self._niceness = size, size + backlog, niceness
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._processes: ProcessPoolExecutor | None = None
        self._jobs: dict[Hashable, Future[None]] = {}
        self._lock = threading.Lock()
        self._is_dismissed = False
        self.has_answered = False
        """Until then, a worker may have code to load or compile."""
        _crews.append(self)

    def is_working_on(self, key: Hashable) -> bool:
        return key in self._jobs

    def start(self, key: Hashable, job: Callable[[], None]) -> Future[None]:
        """Start a job, unless one with this key is under way, or raise `Busy`."""
        with self._lock:
            if key not in self._jobs:
                if len(self._jobs) >= self._capacity or self._is_dismissed:
                    measures.crew_had(self._name, "refused")
                    raise Busy(_("The server is thinking for many players. Try again shortly."))
                self._jobs[key] = self._threads.submit(self._run, key, job)
                measures.crew_holds(self._name, len(self._jobs))
            return self._jobs[key]

    def compute(self, think: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function of `games.ai` in a process, and wait. Only a job may do this."""
        # One worker's death breaks the whole pool, and the next job too if it died idle.
        with suppress(BrokenProcessPool):
            return self._compute(think, *args, **kwargs)
        return self._compute(think, *args, **kwargs)

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _compute(self, think: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            if self._is_dismissed:
                raise BrokenProcessPool
            # Forking a server would copy its threads' locks and its database connections.
            processes = self._processes = self._processes or ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), settle_in, (self._niceness,)
            )
        try:
            answer = processes.submit(think, *args, **kwargs).result()
        except (BrokenProcessPool, OSError):
            # A worker was killed, perhaps for its memory, or could not start. Begin again.
            with self._lock:
                if self._processes is processes:
                    self._processes = None
                    measures.crew_had(self._name, "died")
            raise
        self.has_answered = True
        return answer

    def _run(self, key: Hashable, job: Callable[[], None]) -> None:
        try:
            job()
        except Exception:
            if not self._is_dismissed:
                measures.crew_had(self._name, "failed")
                logger.exception("A background job failed")
        finally:
            connection.close()
            with self._lock:
                del self._jobs[key]
                measures.crew_holds(self._name, len(self._jobs))


def run_aside(work: Callable[[], None]) -> Future[None]:
    """Call a function of `games.ai` at the lowest priority, in a process that then ends."""

    def report(done: Future[None]) -> None:
        # A process that was killed, as at a server's stop, is no fault of the work's.
        if (error := done.exception()) and not isinstance(error, BrokenProcessPool):
            logger.error("A background job failed", exc_info=error)

    process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), settle_in, (19,))
    done = process.submit(work)
    done.add_done_callback(report)
    process.shutdown(wait=False)
    return done


@contextmanager
def noting_failure(key: str) -> Iterator[None]:
    """For a job whose answer a page waits for. Without word of it, that would wait for ever."""
    try:
        yield
    except Exception:
        cache.set(f"failed:{key}", True, _FAILURE_KEPT_SECONDS)
        raise


def report_failure(key: str, why: str) -> None:
    """Raise `Failed` if the last job with this key broke, but only to the first who asks."""
    if cache.delete(f"failed:{key}"):
        raise Failed(why)


def dismiss_all() -> None:
    """Stop at once, as the server does. Every job can be done again."""
    for crew in _crews:
        crew.dismiss()
    for process in multiprocessing.active_children():
        process.kill()
