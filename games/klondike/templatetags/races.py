"""Lets other pages show races."""

from typing import Any

from django import template

from accounts.models import User
from games.klondike.models import Race
from games.klondike.play.lanes import Lane
from games.klondike.races import display, lobby

register = template.Library()

MOST_REMINDERS = 3


@register.inclusion_tag("klondike/races/strip.html")
def race_strip(race_id: str, viewer: User | None) -> dict[str, Any]:
    race = Race.objects.select_related("contest").filter(public_id=race_id).first()
    return display.summary(race, viewer) if race else {}


@register.inclusion_tag("klondike/races/whose_replay.html")
def whose_replay(lane: Lane, is_mine: bool) -> dict[str, Any]:
    race = Race.objects.filter(public_id=lane.race).first()
    if race is None:
        return {}
    name = display.name_of(race, race.field[lane.number])
    return {"race_url": race.get_absolute_url(), "name": name, "is_mine": is_mine}


@register.inclusion_tag("klondike/races/reminders.html")
def race_reminders(player: User | None) -> dict[str, Any]:
    """The races that a player is invited to, or is waiting in."""
    if player is None:
        return {}
    entered = lobby.waiting_races().filter(racers__user=player, is_quick=False)
    return {
        "invitations": lobby.invitations_for(player).order_by("-pk")[:MOST_REMINDERS],
        "entered": entered.order_by("-pk")[:MOST_REMINDERS],
    }
