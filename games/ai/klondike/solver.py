"""Can this position be won, by a player who knows where every card is?"""

import time
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, Protocol

from games.ai.klondike.model import Model, Step
from games.ai.klondike.search import Search
from games.ai.klondike.shortening import shorten
from games.ai.klondike.spelling import spell_out
from games.engine.klondike.moves import Move
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules

# Kept back from the search, so that a line found at the last moment can still be made readable.
SECONDS_TO_SHORTEN = 0.1
SECONDS_TO_SPELL = 0.01


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    """From the position to the win."""


class Searching(Protocol):
    line: list[Step] | None

    @property
    def is_lost(self) -> bool: ...

    def run(self, is_late: Callable[[], bool]) -> None: ...


def solve(
    rules: Rules,
    position: Position,
    seconds: float,
    clock: Callable[[], float] = time.monotonic,
    method: Callable[[Model], Searching] = Search,
) -> Solution:
    """Answer within `seconds`. Unwinnable is a proof; unknown means time or memory ran out."""
    deadline = clock() + seconds
    model = Model(rules, position)
    search = method(model)
    search.run(lambda: clock() > deadline - min(SECONDS_TO_SHORTEN, seconds / 5))
    if search.line is None:
        return Solution(Verdict.UNWINNABLE if search.is_lost else Verdict.UNKNOWN)
    line = shorten(model, search.line, lambda: clock() > deadline - SECONDS_TO_SPELL)
    return Solution(Verdict.WINNABLE, tuple(spell_out(rules, position, line)))
