"""Asks the solver about positions, and remembers its answers.

Nothing here waits. A question that has no answer yet sets the solver to work and gets
None, and the page asks again.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.core.cache import caches

from accounts import throttle
from games.ai.klondike.solver import Solution, Verdict, solve
from games.engine.klondike.moves import parse_move
from games.engine.klondike.play import advance
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules
from games.klondike.turning_point import TurningPoint, next_to_ask, turning_point
from games.workers import Crew

SECONDS = 3.0
SOLVERS = Crew("solver", size=2, backlog=6, niceness=10)

_KEEP = 24 * 60 * 60
_KEEP_UNKNOWN = 10 * 60


def ask(rules: Rules, position: Position, who: object) -> Solution | None:
    """May raise `Busy` or `TooFast`. `who` is whose allowance a new search is counted against."""
    if position.is_won:
        return Solution(Verdict.WINNABLE, ())
    key = _key(rules, position)
    if not SOLVERS.is_working_on(key) and key not in caches["solver"]:
        throttle.spend("solver", who)
        SOLVERS.start(key, partial(_work_out, rules, position))
    known = caches["solver"].get(key)
    return _unpack(known) if known else None


def locate_loss(rules: Rules, positions: Sequence[Position], who: object) -> TurningPoint:
    """How much is known so far of where this line of play lost the game."""
    verdicts: dict[int, Verdict] = {}
    while (index := next_to_ask(verdicts, len(positions))) is not None:
        found = ask(rules, positions[index], who)
        if found is None:
            break
        verdicts[index] = found.verdict
    return turning_point(verdicts, len(positions))


def _work_out(rules: Rules, position: Position) -> None:
    solution = Solution(Verdict.UNKNOWN, ())
    try:
        solution = SOLVERS.compute(solve, rules, position, SECONDS)
    finally:
        # If the solver failed the answer is "unknown", or the page would ask for ever.
        _remember(rules, position, solution)


def _remember(rules: Rules, position: Position, solution: Solution) -> None:
    """Keep the rest of a winning line for every position on it, unless a shorter is known.

    So each hint leads to a position with a shorter line, and hints cannot go in a circle.
    """
    cache = caches["solver"]
    if solution.verdict is not Verdict.WINNABLE:
        keep = _KEEP_UNKNOWN if solution.verdict is Verdict.UNKNOWN else _KEEP
        cache.add(_key(rules, position), solution.verdict.value, keep)
        return
    positions = [position]
    for move in solution.moves[:-1]:
        positions.append(advance(rules, positions[-1], move)[0])
    words = [str(move) for move in solution.moves]
    # If the line passes through a position twice, the later visit has the shorter way on.
    visits = {_key(rules, each): n for n, each in enumerate(positions)}
    known = cache.get_many(visits)
    shorter = {
        key: " ".join([Verdict.WINNABLE, *words[n:]])
        # From the end backwards, so that the answer appears after all that follows from it.
        for key, n in reversed(visits.items())
        if not 0 < known.get(key, "").count(" ") <= len(words) - n
    }
    cache.set_many(shorter, _KEEP)


def _unpack(text: str) -> Solution:
    verdict, *moves = text.split()
    return Solution(Verdict(verdict), tuple(map(parse_move, moves)))


def _key(rules: Rules, position: Position) -> str:
    if rules.passes is None:
        position = replace(position, recycles=0)
    return hashlib.blake2b(repr((rules, position)).encode(), digest_size=16).hexdigest()
