"""The same measures of the All Fours bots, with two players."""

from dataclasses import replace
from statistics import fmean

from games.ai.allfours.bots import Level
from games.engine.allfours.rules import PRESETS
from tests.benchmarks import Figure
from tests.benchmarks._matches import at_random
from tests.benchmarks.bots import QUICK_GAMES, Bot, share


def measure():
    club = Bot(Level.CLUB)
    for preset, rules in PRESETS.items():
        name, two, expert = f"{preset} for two", replace(rules, players=2), Bot(Level.EXPERT)
        yield share(f"{name}: club against random", 78, two, [club], [at_random], QUICK_GAMES)
        yield share(f"{name}: expert against club", 60, two, [expert], [club])
        yield Figure(f"{name}: expert's CPU a choice", 1000 * fmean(expert.seconds), "ms", 50)
