"""How hard a deal feels: how often an ordinary player wins it."""

import time
from enum import StrEnum
from itertools import count
from random import Random

from games.ai.klondike import player
from games.ai.klondike.deadlock import is_deadlocked
from games.ai.klondike.model import Model
from games.ai.klondike.search import LONG_DIVES, Search
from games.engine.cards import Cards, write_cards
from games.engine.klondike.position import lay_out
from games.engine.klondike.rules import Rules

TRIES = 40
# Hard deals are plentiful, so another shuffle is cheaper than a long search.
MAX_DIVES = len(LONG_DIVES)


class Grade(StrEnum):
    EASY = "easy"
    """The ordinary player wins at least half the time."""
    MEDIUM = "medium"
    """They win it sometimes."""
    HARD = "hard"
    """They never win it, but it can be won."""


def grade_deal(rules: Rules, pack: Cards, seconds: float) -> Grade | None:
    """None unless the deal is soon shown to be winnable. A search gets at most `seconds`."""
    model = Model(rules, lay_out(pack))
    if is_deadlocked(model, model.start):
        return None
    # Seeded by the cards, so that a deal always gets the same grade.
    chance = Random(write_cards(pack))
    if wins := sum(player.wins(model, chance) for _ in range(TRIES)):
        return Grade.EASY if wins >= TRIES / 2 else Grade.MEDIUM
    return Grade.HARD if _is_soon_won(model, seconds) else None


def _is_soon_won(model: Model, seconds: float) -> bool:
    deadline, dives = time.thread_time() + seconds, count(1)
    search = Search(model)
    search.run(lambda: next(dives) >= MAX_DIVES or time.thread_time() > deadline)
    return search.line is not None
