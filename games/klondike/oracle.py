"""Asks the solver about positions, and remembers its answers.

Nothing here waits. A question that has no answer yet sets the solver to work and gets
None, and the page asks again.
"""

from collections.abc import Sequence
from functools import partial

from django.core.cache import caches

from accounts import throttle
from games.ai.klondike.keys import key_of, with_keys
from games.ai.klondike.solver import Solution, Verdict, solve
from games.engine.klondike.moves import parse_move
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
    key = key_of(rules, position)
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
    verdict = Verdict.UNKNOWN
    try:
        solution, keys = SOLVERS.compute(with_keys, solve, rules, position, SECONDS)
        if solution.verdict is Verdict.WINNABLE:
            _remember_line(keys, [str(move) for move in solution.moves])
        else:
            verdict = solution.verdict
    finally:
        # If no answer was stored it is "unknown", or the page would ask for ever.
        keep = _KEEP_UNKNOWN if verdict is Verdict.UNKNOWN else _KEEP
        caches["solver"].add(key_of(rules, position), verdict.value, keep)


def _remember_line(keys: list[str], words: list[str]) -> None:
    """Keep the rest of a winning line for every position on it, unless a shorter is known.

    So each hint leads to a position with a shorter line, and hints cannot go in a circle.
    """
    cache = caches["solver"]
    # If the line passes through a position twice, the later visit has the shorter way on.
    visits = {key: n for n, key in enumerate(keys)}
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
