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


def leaders_of(club: Club, viewer: User | None, period: str | None, size: int) -> Context:
    """The top of the standings, without counting the rest."""
    chosen = _period(period)
    lines = standings.lines(club, chosen, 0, size + 1)
    return _table(club, viewer, chosen, lines[:size]) | {"has_more": len(lines) > size}


def standings_of(
    club: Club, viewer: User | None, period: str | None, size: int, page: str | None = None
) -> Context:
    chosen = _period(period)
    shown = Paginator(range(standings.rows_of(club, chosen).count()), size).get_page(page)
    lines = standings.lines(club, chosen, (shown.number - 1) * size, shown.number * size)
    return _table(club, viewer, chosen, lines) | {"page": shown}


def _period(named: str | None) -> Period:
    return Period(named) if named and named in Period.values else Period.YEAR


def _table(club: Club, viewer: User | None, chosen: Period, lines: list[standings.Line]) -> Context:
    """The viewer's own line is pinned below a page that it is not on."""
    mine = standings.line_of(club, chosen, viewer.pk) if viewer else None
    return {
        "club": club,
        "periods": list(Period),
        "period": chosen,
        "lines": lines,
        "mine": mine,
        "is_pinned": mine is not None and mine not in lines,
    }
