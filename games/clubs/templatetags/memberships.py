"""Clubs on pages that know nothing of them."""

from typing import Any

from django import template

from accounts.models import User
from games.clubs import directory

register = template.Library()

MOST_SHOWN = 12


@register.inclusion_tag("clubs/of_player.html", takes_context=True)
def clubs_of(context: template.Context, player: User) -> dict[str, Any]:
    return {"clubs": directory.clubs_of(player.pk, context["user"].pk)[:MOST_SHOWN]}
