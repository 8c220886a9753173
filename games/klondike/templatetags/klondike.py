"""Lets other apps' pages show Klondike games."""

from typing import Any

from django import template

from accounts.models import User
from games.klondike.contests import daily
from games.klondike.display import resuming, words
from games.klondike.play import dealing, ranking

register = template.Library()

MOST_TO_RESUME = 6
"""Any more are folded away."""


@register.simple_tag
def open_klondike_games(player: User | None) -> list[dict[str, Any]]:
    return resuming.summaries(dealing.open_games(player)[:MOST_TO_RESUME] if player else [])


@register.simple_tag
def more_klondike_games(player: User) -> dict[str, Any]:
    games = dealing.open_games(player)
    count = games.count()
    return {
        "count": max(0, count - MOST_TO_RESUME),
        "games": resuming.summaries(games[MOST_TO_RESUME : resuming.AT_A_TIME]),
        "has_next_page": count > resuming.AT_A_TIME,
    }


@register.simple_tag
def todays_dailies(player: User | None) -> list[dict[str, Any]]:
    return [daily.standing_today(player, preset) for preset in daily.DAILY_PRESETS]


@register.simple_tag
def klondike_idle_days() -> int:
    return ranking.IDLE_LIMIT.days


@register.filter
def klondike_preset_name(preset: str) -> str:
    return str(words.PRESET_NAMES.get(preset, ""))
