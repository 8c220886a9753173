"""How much the Klondike solver decides, and what a graded deal costs. See docs/solver.md.

Budgets are in CPU time, so that the figures hold on a busy machine.
"""

import resource
import sys
import time
from collections import Counter
from statistics import median

from games.ai.klondike.grading import Grade, grade_deal
from games.ai.klondike.solver import Verdict, solve
from games.engine.klondike.position import lay_out
from games.engine.klondike.rules import PRESETS
from games.shuffle import shuffled_pack
from tests.benchmarks import Figure
from tests.games.ai.klondike.referee import known_verdicts, wins

SECONDS = 2
DEALS = 200
SHUFFLES_TO_GRADE = 1000
PERCENT_TO_DECIDE = {"relaxed-1": 92, "relaxed-3": 90, "classic-3": 90, "classic-1": 75}


def measure():
    for preset in PERCENT_TO_DECIDE:
        yield from fresh_deals(preset)
    yield from known_cases()
    yield Figure("peak memory, Django included", peak_megabytes(), "MB", 300)
    for preset in PERCENT_TO_DECIDE:
        yield from grades(preset)


def fresh_deals(preset):
    solutions = [checked(PRESETS[preset], lay_out(shuffled_pack())) for _ in range(DEALS)]
    decided = 100 * sum(verdict is not Verdict.UNKNOWN for verdict, _ in solutions) / DEALS
    target = PERCENT_TO_DECIDE[preset]
    yield Figure(f"{preset} decided in {SECONDS} s", decided, "%", target, more_is_better=True)
    length = median(len(moves) for _, moves in solutions if moves)
    yield Figure(f"{preset} winning line, median", length, "moves", 160)


def known_cases():
    answers = [(checked(rules, at).verdict, known) for _, rules, at, known in known_verdicts()]
    decided = [found == known for found, known in answers if found is not Verdict.UNKNOWN]
    name = f"known cases wrong, of {len(decided)} decided in {len(answers)}"
    yield Figure(name, decided.count(False), "cases", 1)


def grades(preset):
    rules, start = PRESETS[preset], time.process_time()
    found = Counter(grade_deal(rules, shuffled_pack(), SECONDS) for _ in range(SHUFFLES_TO_GRADE))
    spent = time.process_time() - start
    for grade in Grade:
        share = 100 * found[grade] / SHUFFLES_TO_GRADE
        yield Figure(f"{preset} shuffles graded {grade}", share, "%", 1, more_is_better=True)
    rarest = max(1, min(found[grade] for grade in Grade))
    yield Figure(f"{preset} CPU for a deal of each grade", 1000 * spent / rarest, "ms", 2000)


def checked(rules, position):
    solution = solve(rules, position, SECONDS, time.process_time)
    assert wins(rules, position, solution.moves) == (solution.verdict is Verdict.WINNABLE)
    return solution


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
