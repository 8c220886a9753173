"""Has the solver and the coach compiled before the first player asks for them."""

from functools import cache
from time import monotonic

from games import workers
from games.ai.klondike.warm_up import warm_up

AFTER_SECONDS = 50
"""Chores come once a minute, so this is the second round. A short-lived server never pays."""


def compile_if_due() -> None:
    if monotonic() >= _due():
        _compile()


@cache
def _due() -> float:
    return monotonic() + AFTER_SECONDS


@cache
def _compile() -> None:
    workers.run_aside(warm_up)
