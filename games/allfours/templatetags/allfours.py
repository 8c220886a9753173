"""Lets other apps' pages show All Fours tables."""

from typing import NamedTuple

from django import template

from accounts.models import User
from games.allfours.display import narration
from games.allfours.table import invitations, summons

register = template.Library()


class Invited(NamedTuple):
    url: str
    sender: str


@register.simple_tag
def invitations_to_allfours(player: User | None) -> list[Invited]:
    if player is None or player.is_guest:
        return []
    return [
        Invited(invitation.table.get_absolute_url(), invitation.sender.username)
        for invitation in invitations.waiting_for(player).order_by("-pk")
    ]


@register.simple_tag
def summons_for(player: User, besides: str) -> summons.Summons | None:
    return summons.most_urgent(player.pk, besides)


register.filter("allfours_label", narration.label)
register.filter("list_of_names", narration.list_of_names)


@register.filter
def allfours_preset_name(preset: str, is_for_two: bool = False) -> str:
    names = narration.NAMES_FOR_TWO if is_for_two else narration.PRESET_NAMES
    return str(names.get(preset, ""))
