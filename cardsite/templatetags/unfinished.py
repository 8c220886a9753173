"""Lets any page list a player's unfinished games."""

from typing import Any

from django import template

from accounts.models import User
from cardsite import home

register = template.Library()


@register.simple_tag
def unfinished_games(player: User | None, most: int, kind: str = "") -> dict[str, Any]:
    return home.unfinished_games(player, most, kind=kind) if player else {}
