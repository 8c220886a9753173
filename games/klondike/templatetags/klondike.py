"""Lets other apps' pages show Klondike games."""

from typing import Any

from django import template

from accounts.models import User
from games.engine.klondike.sight import sight_of
from games.klondike import actions, daily, ranking, words
from games.klondike.referee import REFEREE
from games.models import Category

register = template.Library()

MOST_TO_RESUME = 6


@register.simple_tag
def open_klondike_games(player: User | None) -> list[dict[str, Any]]:
    games = actions.open_games(player)[:MOST_TO_RESUME] if player else []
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


@register.simple_tag
def todays_dailies(player: User | None) -> list[dict[str, Any]]:
    return [daily.standing_today(player, preset) for preset in daily.DAILY_PRESETS]


@register.simple_tag
def klondike_idle_days() -> int:
    return ranking.IDLE_LIMIT.days


@register.filter
def klondike_preset_name(preset: str) -> str:
    return str(words.PRESET_NAMES.get(preset, ""))
