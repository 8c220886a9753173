"""What a player's page says of them."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import Tie, User
from games.engine.allfours.rules import PRESETS as ALL_FOURS_PRESETS
from games.engine.cards import PACK
from games.leaderboard.achievements import medals
from games.leaderboard.achievements.feats import ACHIEVEMENTS
from games.leaderboard.catalogue.boards import (
    ALL_FOURS,
    ALL_FOURS_FOR_TWO,
    FOR_TWO,
    KLONDIKE,
    LADDERS,
    PRESETS,
    Board,
    Measure,
)
from games.leaderboard.catalogue.periods import today
from games.leaderboard.counting import places
from games.leaderboard.counting.standings import tally_of
from games.leaderboard.models import Standing
from games.leaderboard.pages.lines import Line, name_players, person
from games.leaderboard.pages.listing import rows_of
from games.leaderboard.pages.selection import Missing, Selection
from games.leaderboard.profile.graph import graph_of
from games.models import DAILY_PRESETS, Kind

SAMPLE_PREFIX = "sample-"
"""Sign-up refuses such names."""
PARTNERS_SHOWN = 5
DAYS_SHOWN = 7
"""Of daily deals. Each earlier day keeps its own board."""

_CAREERS = [
    Board(Measure.CAREER, preset, kind)
    for kind, presets in (
        (Kind.KLONDIKE, PRESETS),
        (Kind.ALL_FOURS, ALL_FOURS_PRESETS),
        (FOR_TWO, ALL_FOURS_PRESETS),
    )
    for preset in (*presets, "")
]
_RATING, _RATING_FOR_TWO = Board(Measure.RATING), Board(Measure.RATING, deal=FOR_TWO)
_RANKED = [
    *map(Board, ALL_FOURS),
    *(Board(measure, deal=FOR_TWO) for measure in ALL_FOURS_FOR_TWO),
    Board(Measure.RACES),
    *(ladder._replace(measure=measure) for measure in KLONDIKE for ladder in LADDERS),
]


def find_player(name: str) -> User:
    """A guest has no page, and a banned or suspended player's is closed."""
    found = User.objects.named(name).filter(is_guest=False, is_active=True).first()
    if found is None:
        raise Missing(_("No player is called “%(name)s”.") % {"name": isolated(name[:40])})
    return found


def profile_of(player: User, reader: User | None) -> dict[str, Any]:
    return careers_of(player) | {
        "subject": player,
        "emblem": PACK[player.pk * 17 % len(PACK)],
        "is_sample": player.username.startswith(SAMPLE_PREFIX),
        "tie": _tie(reader, player),
        "places": _places(player),
        "partners": _partners(player),
        "medals": medals.earned(player.pk),
        "achievements": len(ACHIEVEMENTS),
    }


def careers_of(player: User) -> dict[str, Any]:
    names = [board.name for board in (*_CAREERS, _RATING, _RATING_FOR_TWO)]
    rows = Standing.objects.filter(user=player, board__in=names)
    tallies = {row.board: tally_of(row) for row in rows}
    careers = [(board, tallies[board.name]) for board in _CAREERS if board.name in tallies]
    for_two = tallies.get(_RATING_FOR_TWO.name)
    return {
        "rating": tallies.get(_RATING.name),
        "graph": graph_of(player.pk),
        "rating_for_two": for_two,
        "graph_for_two": graph_of(player.pk, FOR_TWO) if for_two else None,
        "played": sum(vars(career)["played"] for _board, career in careers),
        "klondike": [(b.preset, career) for b, career in careers if b.deal == Kind.KLONDIKE],
        "allfours": [(b.preset, career) for b, career in careers if b.deal == Kind.ALL_FOURS],
        "for_two": [(b.preset, career) for b, career in careers if b.is_for_two],
    }


def _places(player: User) -> list[dict[str, Any]]:
    days = [str(today() - timedelta(ago)) for ago in range(DAYS_SHOWN)]
    dailies = [Board(Measure.DAILY, preset, day) for day in days for preset in DAILY_PRESETS]
    boards = [*_RANKED, *dailies]
    order = {board.name: number for number, board in enumerate(boards)}
    rows = sorted(rows_of([player.pk], boards), key=lambda row: order[row.board])
    # The best partnership stands for them all, and the rest go to the end.
    others = {row.pk for row in [row for row in rows if row.partner_id][1:]}
    rows.sort(key=lambda row: row.pk in others)
    bands = places.bands_of({row.board for row in rows})
    lines = list(map(Line, rows, places.ranks_of(rows, bands)))
    name_players([line for line in lines if line.row.partner_id], None)
    return [
        {"line": line, "of": bands[line.row.board].total, "selection": Selection(line.board)}
        for line in lines
        if line.has_a_place
    ]


def _partners(player: User) -> list[dict[str, Any]]:
    rows = Standing.objects.filter(user=player, board=Board(Measure.TOGETHER).name)
    rows = rows.filter(partner__is_active=True).select_related("partner").order_by("key")
    return [
        {"person": person(row.partner.username), "career": tally_of(row)}
        for row in rows[:PARTNERS_SHOWN]
        if row.partner
    ]


def _tie(reader: User | None, player: User) -> str:
    """What the reader is to the player: `friend`, `asked`, `asking`, `stranger`, or nothing
    where no friendship can be offered.
    """
    if reader is None or reader.is_guest or reader == player:
        return ""
    either_way = Q(user=reader, other=player) | Q(user=player, other=reader)
    ties = set(Tie.objects.filter(either_way).values_list("user", "kind"))
    if (reader.pk, Tie.Kind.BLOCKED) in ties:
        return ""
    if (reader.pk, Tie.Kind.FRIEND) in ties:
        return "friend"
    if (reader.pk, Tie.Kind.ASKED) in ties:
        return "asked"
    return "asking" if (player.pk, Tie.Kind.ASKED) in ties else "stranger"
