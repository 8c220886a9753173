"""For a profile, which may import nothing from events."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.events.display.personal import players

register = template.Library()


@register.inclusion_tag("events/trophies.html")
def trophies(winner: User, reader: User | AnonymousUser) -> dict[str, Any]:
    return {"trophies": players.trophies(winner.pk, reader.pk)}
