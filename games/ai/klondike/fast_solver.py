"""The solver that players get. Importing this loads no Numba, so a server may name it."""

import time
from collections.abc import Callable
from functools import cache

from games.ai.klondike import solver
from games.ai.klondike.model import Model
from games.ai.klondike.solver import Searching, Solution
from games.engine.cards import PACK
from games.engine.klondike.position import Position, lay_out
from games.engine.klondike.rules import Rules


def solve(
    rules: Rules, position: Position, seconds: float, clock: Callable[[], float] = time.monotonic
) -> Solution:
    """As `solver.solve`. The time to load or compile the search comes before its `seconds`."""
    return solver.solve(rules, position, seconds, clock, compiled_search())


@cache
def compiled_search() -> Callable[[Model], Searching]:
    from games.ai.klondike.compiled.solving import CompiledSearch

    CompiledSearch(Model(Rules(), lay_out(PACK))).run(lambda: False)
    return CompiledSearch
