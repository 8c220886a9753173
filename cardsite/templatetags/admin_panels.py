"""The parts of the admin site's pages that draw on more than one app."""

from typing import Any

from django import template
from django.db.models import OuterRef, Subquery

from accounts.admin.users import MOST_SHOWN
from accounts.models import User
from cardsite.staff.dashboard import figures_for
from games.models import Result, Seat

register = template.Library()

_SECTIONS = [
    "Report",
    "User",
    "Sanction",
    "Club",
    "Announcement",
    "Table",
    "Game",
    "Result",
    "SiteDetails",
    "Group",
    "LogEntry",
]


@register.simple_tag
def admin_sections(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The lists that the reader may open, those in daily use first."""
    found = {model["object_name"]: model for app in apps for model in app["models"]}
    return [found[name] for name in dict.fromkeys([*_SECTIONS, *found]) if name in found]


@register.simple_tag
def dashboard(reader: User) -> dict[str, Any]:
    return figures_for(reader)


@register.inclusion_tag("admin/games/of_player.html")
def games_of(player: User) -> dict[str, Any]:
    result = Result.objects.filter(game=OuterRef("game"), seat=OuterRef("number"))
    outcome = {name: Subquery(result.values(name)) for name in ("won", "score", "voided")}
    seats = Seat.objects.filter(user=player).select_related("game").annotate(**outcome)
    latest = seats.defer("game__opening", "game__snapshot").order_by("-pk")[:MOST_SHOWN]
    return {"subject": player, "seats": latest}
