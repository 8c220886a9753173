"""Lets other apps' pages show Klondike games."""

from math import ceil
from typing import Any

from django import template
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts.models import User
from games.klondike.contests import daily
from games.klondike.display import words
from games.klondike.play import ranking
from games.models import DAILY_PRESETS, end_of

register = template.Library()


@register.simple_tag
def next_daily() -> dict[str, Any]:
    now = timezone.now()
    at = end_of(now.date())
    return {"at": at, "seconds": ceil((at - now).total_seconds()), "wait": timeuntil(at, now)}


@register.simple_tag
def todays_dailies(player: User | None) -> list[dict[str, Any]]:
    return [daily.standing_today(player, preset) for preset in DAILY_PRESETS]


@register.simple_tag
def klondike_idle_days() -> int:
    return ranking.IDLE_LIMIT.days


@register.filter
def klondike_preset_name(preset: str) -> str:
    return str(words.PRESET_NAMES.get(preset, ""))
