"""Lets a game's pages show ratings without importing the leaderboard."""

from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.leaderboard.catalogue import columns
from games.leaderboard.models import Rating
from games.leaderboard.profile.history import Companion
from games.leaderboard.rating import skill
from games.models import Category

register = template.Library()

register.filter("signed", columns.signed)


@register.inclusion_tag("leaderboard/rating_change.html")
def rating_change(game_id: str, seat: int) -> dict[str, Any]:
    """What a finished game did to one seat's rating. It costs a query."""
    ratings = Rating.objects.filter(result__game__public_id=game_id, result__seat=seat)
    rating = ratings.select_related("result").first()
    if rating is None:
        return {}
    return {
        "rating": rating,
        "is_spared": rating.result.details["spared"],
        "games_to_go": max(0, skill.PROVISIONAL_BELOW - rating.games),
    }


@register.filter
def companion(who: Companion) -> str:
    if who.account:
        return format_html('<a href="{}"><bdi>{}</bdi></a>', who.account.url, who.account.name)
    return _("a bot") if who.is_bot else _("someone")


@register.filter
def deal_name(category: str) -> str:
    return str(Category(category).label)


@register.filter
def grouped(number: int) -> str:
    return number_format(number, force_grouping=True)
