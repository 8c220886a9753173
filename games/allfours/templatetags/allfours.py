"""Lets other apps' pages show All Fours tables."""

from typing import Any

from django import template

from accounts.models import User
from games.allfours import tables, visits, words

register = template.Library()

MOST_TO_RESUME = 6


@register.simple_tag
def open_allfours_tables(player: User | None) -> list[dict[str, Any]]:
    if player is None:
        return []
    found = tables.open_tables(player).select_related("game")
    found = found.prefetch_related("game__seats__user", "chairs__user")
    return [visits.board_for(table, player) for table in found[:MOST_TO_RESUME]]


@register.filter
def allfours_preset_name(preset: str) -> str:
    return str(words.PRESET_NAMES.get(preset, ""))
