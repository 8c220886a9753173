"""The games that a player can resume, as the lists of them show each."""

from collections.abc import Iterable
from typing import Any

from games.engine.klondike.sight import sight_of
from games.klondike.display import words
from games.klondike.play.referee import REFEREE
from games.models import Category, Game

AT_A_TIME = 30
"""A player may leave any number open, and no page may cost more with each."""


def summaries(games: Iterable[Game]) -> list[dict[str, Any]]:
    return [
        {
            "url": game.get_absolute_url(),
            "sight": (sight := sight_of(REFEREE.load(game))),
            "name": words.name_of(sight.rules),
            "is_daily": game.category == Category.DAILY,
            "due_at": game.due_at,
        }
        for game in games
    ]
