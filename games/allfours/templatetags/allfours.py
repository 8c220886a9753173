"""Lets other apps' pages show All Fours tables."""

from collections.abc import Sized
from datetime import datetime
from typing import Any, NamedTuple

from django import template

from accounts.models import User
from games.allfours.display import narration
from games.allfours.display.board import board_for
from games.allfours.table import invitations, seating
from games.models import with_seating

register = template.Library()

MOST_TO_RESUME = 6


class OlderTable(NamedTuple):
    url: str
    changed_at: datetime
    practice: bool


class Invited(NamedTuple):
    url: str
    sender: str


@register.simple_tag
def open_allfours_tables(player: User | None) -> list[dict[str, Any]]:
    if player is None:
        return []
    found = seating.open_tables(player).select_related("game")
    found = found.prefetch_related(with_seating("game__"), "chairs__user")
    return [board_for(table, player) for table in found[:MOST_TO_RESUME]]


@register.simple_tag
def older_allfours_tables(player: User | None, shown: Sized) -> list[OlderTable]:
    """Those past the first few, which are listed without being drawn."""
    if player is None or len(shown) < MOST_TO_RESUME:
        return []
    found = seating.open_tables(player).only("public_id", "changed_at", "practice")
    return [
        OlderTable(table.get_absolute_url(), table.changed_at, table.practice)
        for table in found[MOST_TO_RESUME:]
    ]


@register.simple_tag
def invitations_to_allfours(player: User | None) -> list[Invited]:
    if player is None or player.is_guest:
        return []
    return [
        Invited(invitation.table.get_absolute_url(), invitation.sender.username)
        for invitation in invitations.waiting_for(player).order_by("-pk")
    ]


register.filter("allfours_label", narration.label)
register.filter("list_of_names", narration.list_of_names)


@register.filter
def allfours_preset_name(preset: str) -> str:
    return str(narration.PRESET_NAMES.get(preset, ""))
