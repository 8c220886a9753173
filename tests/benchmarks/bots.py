"""How often the All Fours bots win, and the CPU that the expert takes."""

import time
from statistics import fmean

from games.ai.allfours.bots import Level, choose
from games.engine.allfours.rules import PRESETS
from tests.benchmarks import Figure
from tests.benchmarks._matches import at_random, match

GAMES = 1000
MAIN_GAMES = 2000
AIM = 70  # For the expert against Regular. The target is the least that it may win.
QUICK_GAMES = 10_000  # Where no expert plays.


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


def share(name, target, rules, ours, theirs, games=GAMES):
    won, margin = match(rules, ours, theirs, games)
    return Figure(f"{name} (±{margin:.1f})", won, "%", target, more_is_better=True)


def measure():
    club = Bot(Level.CLUB)
    clubs = club, club
    for preset, rules in PRESETS.items():
        expert = Bot(Level.EXPERT)
        chancers = at_random, at_random
        yield share(f"{preset}: club against random", 86, rules, clubs, chancers, QUICK_GAMES)
        name = f"{preset}: expert against club, aim {AIM}"
        yield share(name, 62, rules, (expert, expert), clubs, MAIN_GAMES)
        yield Figure(f"{preset}: expert's CPU a choice", 1000 * fmean(expert.seconds), "ms", 50)
    # Four club players split mirrored games exactly, so all above half is the expert's doing.
    for preset, rules in PRESETS.items():
        yield share(f"{preset}: expert and club against club", 50, rules, (expert, club), clubs)
