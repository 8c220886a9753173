"""Asks the coach, in the solver's processes, and remembers its answers. Nothing here waits.

A worker is given a `Recall` and never a position, so no hidden card can reach the coach.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from time import monotonic

from django.core.cache import caches
from django.utils.translation import gettext as _

from accounts import throttle
from games.ai.klondike.coach.advice import Advice, Aim, best_move
from games.ai.klondike.coach.judging import Judgement, chance_of_winning, judge
from games.ai.klondike.keys import digest
from games.engine.klondike.game import Klondike, Line
from games.engine.klondike.moves import parse_move
from games.engine.klondike.recall import Recall, recall_of
from games.engine.klondike.rules import Rules
from games.klondike.solving.solver_cache import REVIEWERS, SOLVERS
from games.workers import Crew, noting_failure, report_failure

MOST_JUDGED = 500
"""A review judges only so many moves, from the first."""
SECONDS_AT_A_TIME = 1.5
"""Then other reviews have their turn, and one that nobody is waiting for stops."""

_KEEP = 24 * 60 * 60


def ask(known: Recall, who: object) -> tuple[bool, Advice | None]:
    """Whether the coach has answered, and its answer. May raise `Busy`, `Failed` or `TooFast`."""
    sight = known.sight
    board = (sight.rules, sight.columns, sight.foundations, sight.waste, sight.passes_left)
    key = _key("best", board, known.talon, sorted(map(str, known.taken_back)))
    if not SOLVERS.is_working_on(key) and key not in caches["solver"]:
        _start(SOLVERS, key, who, partial(_choose, key, known))
    text = caches["solver"].get(key)
    return text is not None, _unpack(text or "")


def judgements(rules: Rules, line: Line, who: object) -> tuple[list[Judgement], int]:
    """Those made so far, and how many there will be: one for each move, and one for the end."""
    line = Line(line.moves[:MOST_JUDGED], line.positions[: MOST_JUDGED + 1])
    key, total = _key("judged", rules, line.positions[0], line.moves), len(line.positions)
    if not REVIEWERS.is_working_on(key) and len(caches["solver"].get(key, ())) < total:
        _start(REVIEWERS, key, who, partial(_judge_some, key, rules, line))
    made = caches["solver"].get(key, ())
    return [Judgement(chance, cost, _unpack(better)) for chance, cost, better in made], total


def states_along(rules: Rules, line: Line) -> Iterator[Klondike]:
    """The game before each move and after the last, with the past that a `Recall` is made of."""
    state = Klondike(rules, line.positions[0])
    yield state
    for move in line.moves:
        state = state.play(move)
        yield state


def _start(crew: Crew, key: str, who: object, job: Callable[[], None]) -> None:
    report_failure(key, _("The coach stopped before it had an answer. Try again."))
    throttle.spend("solver", who)
    crew.start(key, job)


def _choose(key: str, known: Recall) -> None:
    with noting_failure(key):
        caches["solver"].set(key, _pack(SOLVERS.compute(best_move, known)), _KEEP)


def _judge_some(key: str, rules: Rules, line: Line) -> None:
    """Each move is a call of its own, so that someone's hint can come between any two."""
    made, until = caches["solver"].get(key, []), monotonic() + SECONDS_AT_A_TIME
    with noting_failure(key):
        for state in islice(states_along(rules, line), len(made), None):
            if len(made) < len(line.moves):
                found = SOLVERS.compute(judge, recall_of(state), line.moves[len(made)])
            else:
                found = Judgement(SOLVERS.compute(chance_of_winning, recall_of(state)))
            made.append((found.chance, found.cost, _pack(found.better)))
            if monotonic() >= until:
                break
        caches["solver"].set(key, made, _KEEP)


def _key(kind: str, *parts: object) -> str:
    return f"{kind}:{digest(*parts)}"


def _pack(advice: Advice | None) -> str:
    return " ".join([advice.aim.name, *map(str, advice.plan)]) if advice else ""


def _unpack(text: str) -> Advice | None:
    if not text:
        return None
    aim, *moves = text.split()
    return Advice(tuple(map(parse_move, moves)), Aim[aim])
