"""Can this position be won, by a player who knows where every card is?"""

import time
from enum import StrEnum
from typing import NamedTuple

from games.ai.klondike.model import Model
from games.ai.klondike.search import Search
from games.ai.klondike.shortening import shorten
from games.ai.klondike.spelling import spell_out
from games.engine.klondike.moves import Move
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    """From the position to the win."""


def solve(rules: Rules, position: Position, seconds: float) -> Solution:
    """Answer within `seconds`. Unwinnable is a proof; unknown means time or memory ran out."""
    deadline = time.monotonic() + seconds
    model = Model(rules, position)
    search = Search(model)
    for _ in search.dives():
        if time.monotonic() > deadline - min(0.1, seconds / 5):
            break
    if search.line is None:
        return Solution(Verdict.UNWINNABLE if search.is_exhausted else Verdict.UNKNOWN)
    line = shorten(model, search.line, deadline - 0.01)
    return Solution(Verdict.WINNABLE, tuple(spell_out(rules, position, line)))
