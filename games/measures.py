"""What moves and workers tell an owner's metrics. It costs nothing while nobody listens."""

from collections.abc import Callable
from functools import wraps
from time import perf_counter
from typing import Literal, ParamSpec, Protocol, TypeVar

from django.db import transaction

P = ParamSpec("P")
T = TypeVar("T")
Mishap = Literal["refused", "failed", "died"]


class Meter(Protocol):
    def move_took(self, seconds: float) -> None: ...
    def crew_holds(self, crew: str, jobs: int) -> None: ...
    def crew_had(self, crew: str, mishap: Mishap) -> None: ...


meters: list[Meter] = []


def timed_move(play: Callable[P, T]) -> Callable[P, T]:
    """Timed until its commit, so one that is refused or undone is not counted."""

    @wraps(play)
    def timed(*args: P.args, **kwargs: P.kwargs) -> T:
        if not meters:
            return play(*args, **kwargs)
        began = perf_counter()
        played = play(*args, **kwargs)
        transaction.on_commit(lambda: _move_took(perf_counter() - began), robust=True)
        return played

    return timed


def crew_holds(crew: str, jobs: int) -> None:
    for meter in meters:
        meter.crew_holds(crew, jobs)


def crew_had(crew: str, mishap: Mishap) -> None:
    for meter in meters:
        meter.crew_had(crew, mishap)


def _move_took(seconds: float) -> None:
    for meter in meters:
        meter.move_took(seconds)
