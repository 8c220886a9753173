"""What the templates of a club's tables and standings are given."""

from dataclasses import asdict

from django.core.paginator import Paginator

from accounts.models import User
from games.allfours.display import narration
from games.allfours.table.options import OptionsForm, PlayersForm
from games.board_templates import Context
from games.clubs.models import Club
from games.clubs.play import activity, standings, tables
from games.clubs.play.counting import Period


def activity_at(club: Club, viewer: User | None) -> Context:
    is_member = viewer is not None and club.role_of(viewer.pk) is not None
    return {
        "club": club,
        "is_member": is_member,
        "rows": activity.open_tables(club, viewer.pk if viewer else None, is_member),
        "online": activity.online(club, viewer) if viewer and is_member else None,
    }


def house_rules_of(club: Club) -> Context:
    chosen = tables.house_choices(club)
    # Every question is asked, since the number of players can be changed on the same form.
    initial = asdict(chosen) | asdict(chosen.rules) | {"rules": chosen.rules.preset or "custom"}
    return {
        "club": club,
        "form": OptionsForm(initial=initial),
        "players_form": PlayersForm(initial=initial),
        "house": chosen,
        "house_name": narration.lazy_name_of(chosen.rules),
    }


def standings_of(
    club: Club, viewer: User | None, period: str | None, size: int, page: str | None = None
) -> Context:
    """The viewer's own line is pinned below a page that it is not on."""
    chosen = Period(period) if period and period in Period.values else Period.YEAR
    shown = Paginator(range(standings.rows_of(club, chosen).count()), size).get_page(page)
    lines = standings.lines(club, chosen, (shown.number - 1) * size, shown.number * size)
    mine = standings.line_of(club, chosen, viewer.pk) if viewer else None
    return {
        "club": club,
        "periods": list(Period),
        "period": chosen,
        "page": shown,
        "lines": lines,
        "mine": mine,
        "is_pinned": mine is not None and mine not in lines,
    }
