"""What a server process counts for Prometheus. One that has no token makes none of this."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from cardsite.config.origins import Receive, Scope, Send
from cardsite.monitoring import processes
from games.clock import Handlers
from games.measures import Mishap
from games.models import Game

Application = Callable[[Scope, Receive, Send], Awaitable[None]]

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics(logging.Handler):
    """A `games.measures.Meter`, and a log handler that counts errors."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        folder = processes.shared_folder()
        self._sign_of_life = processes.sign_of_life(folder) if folder else None
        self.registry = CollectorRegistry()
        counter = partial(Counter, registry=self.registry)
        gauge = partial(Gauge, registry=self.registry, multiprocess_mode="livesum")
        histogram = partial(Histogram, registry=self.registry, buckets=_SECONDS)

        gauge("cardsite_processes", "Server processes that are alive").set(1)
        self._sockets = gauge("cardsite_sockets", "Open sockets")
        self._moves = histogram("cardsite_move_seconds", "To make, commit and announce a move")
        self._lateness = histogram("cardsite_clock_late_seconds", "How late a deadline was taken")
        self._jobs = gauge("cardsite_worker_jobs", "Jobs running or waiting", ["crew"])
        self._mishaps = counter(
            "cardsite_worker_errors", "Jobs refused or failed, and deaths", ["crew", "what"]
        )
        self._errors = counter("cardsite_errors", "Errors in the log")

    def move_took(self, seconds: float) -> None:
        self._moves.observe(seconds)

    def crew_holds(self, crew: str, jobs: int) -> None:
        self._jobs.labels(crew).set(jobs)

    def crew_had(self, crew: str, mishap: Mishap) -> None:
        self._mishaps.labels(crew, mishap).inc()

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()

    def counting_sockets(self, application: Application) -> Application:
        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            with self._sockets.track_inprogress():
                await application(scope, receive, send)

        return counted

    def timing_the_clock(self, handlers: Handlers) -> Handlers:
        def timed(game: Game) -> None:
            if game.due_at:
                self._lateness.observe(max(0, (timezone.now() - game.due_at).total_seconds()))
            handlers[game.kind](game)

        return dict.fromkeys(handlers, timed)
