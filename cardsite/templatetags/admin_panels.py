"""What the admin site's pages show of the games, which `accounts` may not import."""

from typing import Any

from django import template
from django.db.models import OuterRef, Subquery

from accounts.admin.users import MOST_SHOWN
from accounts.models import User
from cardsite.dashboard import figures_for
from games.models import Result, Seat

register = template.Library()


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
