"""How much the Klondike solver decides, and what a graded deal costs. See docs/solver.md.

Budgets are in CPU time, so that the figures hold on a busy machine.
"""

import resource
import sys
import time
from collections import Counter
from statistics import median

from games.ai.klondike.compiled.solving import CompiledSearch
from games.ai.klondike.fast_solver import solve
from games.ai.klondike.grading import Grade, grade_deal
from games.ai.klondike.model import Model
from games.ai.klondike.search import Search
from games.ai.klondike.solver import Verdict
from games.ai.klondike.warm_up import warm_up
from games.engine.klondike.position import lay_out
from games.engine.klondike.rules import PRESETS
from games.shuffle import shuffled_pack
from tests.benchmarks import Figure
from tests.games.ai.klondike.referee import known_verdicts, wins

SECONDS = 1
DEALS = 1000
DEALS_FOR_SPEED = 40
SHUFFLES_TO_GRADE = 1000
PERCENT_TO_DECIDE = 99


def measure():
    warm_up()
    for preset in PRESETS:
        yield from speeds(preset)
        yield from fresh_deals(preset)
    yield from known_cases()
    yield Figure("peak memory, Django included", peak_megabytes(), "MB", 400)
    for preset in PRESETS:
        yield from grades(preset)


class CountingModel(Model):
    steps_played = 0

    def play(self, state, step):
        self.steps_played += 1
        return super().play(state, step)


def speeds(preset):
    """Both searches get the same deals in turn, and a tenth of a second for each."""
    steps, seconds = Counter(), Counter()
    for _ in range(DEALS_FOR_SPEED):
        position = lay_out(shuffled_pack())
        for name, method in {"plain": Search, "compiled": CompiledSearch}.items():
            model, began = CountingModel(PRESETS[preset], position), time.process_time()
            search = method(model)
            search.run(lambda began=began: time.process_time() > began + 0.1)
            seconds[name] += time.process_time() - began
            steps[name] += model.steps_played if method is Search else search.steps
    for name in steps:
        yield Figure(f"{preset} positions a second, {name}", steps[name] / seconds[name], "")


def fresh_deals(preset):
    solutions = [checked(PRESETS[preset], lay_out(shuffled_pack())) for _ in range(DEALS)]
    decided = 100 * sum(verdict is not Verdict.UNKNOWN for verdict, _ in solutions) / DEALS
    target = PERCENT_TO_DECIDE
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
