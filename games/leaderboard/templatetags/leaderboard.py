"""Lets a game's pages show ratings, bests and achievements without importing the leaderboard."""

from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.leaderboard.achievements import medals
from games.leaderboard.catalogue import columns
from games.leaderboard.models import Rating
from games.leaderboard.profile import own_result
from games.leaderboard.profile.history import Companion
from games.leaderboard.rating import skill
from games.models import Category, Result

register = template.Library()

register.filter("signed", columns.signed)
register.filter("percent", columns.percent)
register.filter("clock_time", columns.clock_time)


@register.inclusion_tag("leaderboard/sheet/own_result.html")
def my_result(game_id: str, with_medals: bool = True) -> dict[str, Any]:
    """A game of Klondike's figures beside its player's best and average, for that player."""
    return own_result.result_sheet(game_id) | {"with_medals": with_medals}


@register.inclusion_tag("leaderboard/sheet/new_medals.html")
def new_achievements(game_id: str, seat: int) -> dict[str, Any]:
    """Those that this very game earned one seat."""
    results = Result.objects.filter(game__public_id=game_id, seat=seat)
    found = results.values_list("user", "pk").first()
    return {"medals": medals.earned_by(*found) if found else []}


@register.inclusion_tag("leaderboard/sheet/rating_change.html")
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
def shown_as(number: int, unit: str) -> str:
    """`time` is in seconds, and any unit but that and `percent` is a plain number."""
    return {"time": columns.clock_time, "percent": columns.percent}.get(unit, str)(number)


@register.filter
def deal_name(category: str) -> str:
    return str(Category(category).label)


@register.filter
def grouped(number: int) -> str:
    return number_format(number, force_grouping=True)
