"""Short names for positions, under which the solver's answers are remembered."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from games.ai.klondike.solver import Solution
from games.engine.klondike.play import advance
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules


def key_of(rules: Rules, position: Position) -> str:
    if rules.passes is None:
        position = replace(position, recycles=0)
    return digest(rules, position)


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()


def with_keys(
    solve: Callable[[Rules, Position, float], Solution],
    rules: Rules,
    position: Position,
    seconds: float,
) -> tuple[Solution, list[str]]:
    """Also gives the key of the position before each move, which would hold up a server."""
    solution, keys = solve(rules, position, seconds), []
    for move in solution.moves:
        keys.append(key_of(rules, position))
        position = advance(rules, position, move)[0]
    return solution, keys
