"""Clubs on pages that know nothing of them."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.clubs import directory
from games.clubs.models import Outsider

register = template.Library()

MOST_SHOWN = 12
MOST_INVITATIONS = 3


@register.inclusion_tag("clubs/of_player.html", takes_context=True)
def clubs_of(context: template.Context, player: User) -> dict[str, Any]:
    return {"clubs": directory.clubs_of(player.pk, context["user"].pk)[:MOST_SHOWN]}


@register.inclusion_tag("clubs/invitations.html")
def invitations_to_clubs(reader: User | AnonymousUser) -> dict[str, Any]:
    """A notice reaches only those who are online."""
    if not reader.is_authenticated:
        return {}
    return {"clubs": directory.waiting_on(reader.pk, Outsider.Kind.INVITED)[:MOST_INVITATIONS]}
