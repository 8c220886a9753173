"""Asks the solver about positions, and remembers its answers.

Nothing here waits. A question that has no answer yet sets the solver to work and gets
None, and the page asks again.
"""

from collections.abc import Sequence
from functools import partial

from django.core.cache import caches
from django.utils.translation import gettext as _

from accounts import throttle
from games.ai.klondike.fast_solver import solve
from games.ai.klondike.keys import key_of, with_keys
from games.ai.klondike.solver import Solution, Verdict
from games.engine.klondike.moves import parse_move
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules
from games.klondike.solving.turning_point import TurningPoint, next_to_ask, turning_point
from games.workers import Crew, noting_failure, report_failure

SECONDS = 3.0
SOLVERS = Crew("solver", size=2, backlog=6, niceness=10)
REVIEWERS = Crew("reviewer", size=1, backlog=8, niceness=10)
"""Its jobs think in the solvers' processes. So reviews load no more Numba, hold at most one of
those processes, and take no place in the queue from someone who is playing."""

_KEEP = 24 * 60 * 60
_KEEP_UNKNOWN = 10 * 60


def ask(rules: Rules, position: Position, who: object, crew: Crew = SOLVERS) -> Solution | None:
    """May raise `Busy`, `Failed` or `TooFast`. A new search is counted against `who`."""
    if position.is_won:
        return Solution(Verdict.WINNABLE, ())
    key = key_of(rules, position)
    if not crew.is_working_on(key) and key not in caches["solver"]:
        report_failure(key, _("The solver stopped before it had an answer. Try again."))
        throttle.spend("solver", who)
        crew.start(key, partial(_work_out, key, rules, position))
    known = caches["solver"].get(key)
    return _unpack(known) if known else None


def locate_loss(
    rules: Rules, positions: Sequence[Position], who: object, crew: Crew = SOLVERS
) -> TurningPoint:
    """How much is known so far of where this line of play lost the game."""
    verdicts: dict[int, Verdict] = {}
    while (index := next_to_ask(verdicts, len(positions))) is not None:
        found = ask(rules, positions[index], who, crew)
        if found is None:
            break
        verdicts[index] = found.verdict
    return turning_point(verdicts, len(positions))


def _work_out(key: str, rules: Rules, position: Position) -> None:
    with noting_failure(key):
        solution, keys = SOLVERS.compute(with_keys, solve, rules, position, SECONDS)
        if solution.verdict is Verdict.WINNABLE:
            _remember_line(keys, [str(move) for move in solution.moves])
        else:
            keep = _KEEP_UNKNOWN if solution.verdict is Verdict.UNKNOWN else _KEEP
            caches["solver"].add(key, solution.verdict.value, keep)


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
