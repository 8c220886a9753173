"""How hard a deal feels: how often an ordinary player wins it."""

import time
from enum import StrEnum
from random import Random

from games.ai.klondike import player
from games.ai.klondike.deadlock import is_deadlocked
from games.ai.klondike.model import Model
from games.ai.klondike.search import Search
from games.engine.cards import Cards, write_cards
from games.engine.klondike.position import lay_out
from games.engine.klondike.rules import Rules

TRIES = 40


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def grade_deal(rules: Rules, pack: Cards, seconds: float) -> Grade | None:
    """None unless the deal is shown to be winnable within `seconds`."""
    deadline = time.monotonic() + seconds
    model = Model(rules, lay_out(pack))
    if is_deadlocked(model, model.start):
        return None
    chance = Random(write_cards(pack))
    wins = sum(player.wins(model, chance) for _ in range(TRIES))
    if wins:
        return Grade.EASY if wins > TRIES // 4 else Grade.MEDIUM
    search = Search(model)
    search.run(lambda: time.monotonic() > deadline)
    return None if search.line is None else Grade.HARD
