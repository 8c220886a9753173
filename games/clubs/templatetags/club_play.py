from django import template

from accounts.models import User
from games.board_templates import Context
from games.clubs.models import Club
from games.clubs.play import panels

register = template.Library()

LEADERS_SHOWN = 10


@register.inclusion_tag("clubs/tables.html", takes_context=True)
def club_tables(context: template.RequestContext, club: Club) -> Context:
    viewer = _viewer(context)
    is_organiser = viewer is not None and club.is_run_by(viewer.pk)
    return (
        panels.activity_at(club, viewer)
        | panels.house_rules_of(club)
        | {"is_organiser": is_organiser}
    )


@register.inclusion_tag("clubs/standings.html", takes_context=True)
def club_standings(context: template.RequestContext, club: Club) -> Context:
    period = context.request.GET.get("period")
    return panels.leaders_of(club, _viewer(context), period, LEADERS_SHOWN)


def _viewer(context: template.RequestContext) -> User | None:
    user = context.request.user
    return user if isinstance(user, User) else None
