"""Each game's own list of games to resume, which the list of unfinished games has replaced."""

from typing import Any

from accounts.models import User
from games.allfours.display.board import board_for
from games.allfours.table import seating
from games.engine.klondike.sight import sight_of
from games.klondike.display import words
from games.klondike.play import dealing
from games.klondike.play.referee import REFEREE
from games.models import Category

MOST_TO_RESUME = 6


def open_klondike_games(player: User | None) -> list[dict[str, Any]]:
    return [
        {
            "url": game.get_absolute_url(),
            "sight": (sight := sight_of(REFEREE.load(game))),
            "name": words.name_of(sight.rules),
            "is_daily": game.category == Category.DAILY,
            "due_at": game.due_at,
        }
        for game in (dealing.open_games(player)[:MOST_TO_RESUME] if player else [])
    ]


def open_allfours_tables(player: User | None) -> list[dict[str, Any]]:
    found = seating.open_tables(player)[:MOST_TO_RESUME] if player else []
    return [board_for(table, player) for table in found]
