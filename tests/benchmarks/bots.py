"""How often the All Fours bots win, and the CPU that the expert takes."""

import time
from statistics import fmean

from games.ai.allfours.bots import Level, choose
from games.engine.allfours.rules import PRESETS
from tests.benchmarks import Figure
from tests.benchmarks._matches import at_random, match

GAMES = 1000


class Bot:
    """A player that notes the CPU seconds of each choice. A forced move is not one."""

    def __init__(self, level):
        self.level, self.seconds = level, []

    def __call__(self, sight, seed):
        start = time.process_time()
        move = choose(sight, self.level, seed)
        if len(sight.legal) > 1:
            self.seconds.append(time.process_time() - start)
        return move


def measure():
    for preset, rules in PRESETS.items():
        club, expert = Bot(Level.CLUB), Bot(Level.EXPERT)
        for name, ours, theirs, target in (
            ("club against random", (club, club), (at_random, at_random), 86),
            ("expert against club", (expert, expert), (club, club), 62),
            # Four club players split mirrored games exactly, so all above half is the expert's.
            ("expert with club against club", (expert, club), (club, club), 50),
        ):
            won, margin = match(rules, ours, theirs, GAMES)
            yield Figure(f"{preset}: {name} (±{margin:.1f})", won, "%", target, more_is_better=True)
        yield Figure(f"{preset}: expert's CPU a choice", 1000 * fmean(expert.seconds), "ms", 50)
