"""What the home page gathers from both games for one player."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import F, Value
from django.db.models.functions import Coalesce, Greatest

from accounts.models import User
from games.allfours.display import resuming as tables
from games.allfours.table import seating
from games.allfours.table.friends_at_tables import friends_at_tables
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import challenge_notices, challenge_results, challenges
from games.klondike.display import resuming as deals
from games.klondike.play import dealing
from games.models import DEAL_KINDS, Kind, Seat

USUAL_PRESET = "relaxed-1"
AT_A_TIME = 30
"""A player may leave any number open, and no page may cost more with each."""
MOST_UNFINISHED = 8
MOST_CHALLENGES = 2

_GAMES_LOOKED_BACK = 20


def home_for(player: User | None) -> dict[str, Any]:
    if player is None:
        return {"preset": USUAL_PRESET}
    latest = challenges.joined_by(player)[:MOST_CHALLENGES]
    return {
        "preset": usual_preset(player),
        "unfinished": unfinished_games(player, MOST_UNFINISHED),
        "answers": challenge_notices.waiting_for(player),
        "challenges": challenge_results.summaries(player, latest),
        "friends": [] if player.is_guest else friends_at_tables(player),
    }


def usual_preset(player: User) -> str:
    """That of the last game of Klondike for which the player chose the rules."""
    seats = Seat.objects.filter(user=player).order_by("-pk")[:_GAMES_LOOKED_BACK]
    played = seats.values_list("game__preset", "game__category")
    chosen = (preset for preset, deal in played if preset in PRESETS and deal in DEAL_KINDS)
    return next(chosen, USUAL_PRESET)


def unfinished_games(
    player: User, at_a_time: int, page_number: str | None = None, kind: str = ""
) -> dict[str, Any]:
    """One page of the `games` of both kinds, or of one, with the last played first."""
    games, open_tables = dealing.open_games(player), seating.open_tables(player)
    played_at = Greatest("changed_at", Coalesce("game__moved_at", "changed_at"))
    keys = [
        found.annotate(of=Value(of), at=at).values_list("of", "at", "pk").order_by()
        for of, found, at in (
            (Kind.KLONDIKE.value, games, F("moved_at")),
            (Kind.ALL_FOURS.value, open_tables, played_at),
        )
        if kind in ("", of)
    ]
    first, *others = keys
    paginator = Paginator(first.union(*others, all=True).order_by("-at", "-pk"), at_a_time)
    page = paginator.get_page(page_number)
    ids = {each: [pk for of, _at, pk in page if of == each] for each in Kind.values}
    rows = deals.summaries(games.filter(pk__in=ids[Kind.KLONDIKE]))
    rows += tables.summaries(player, open_tables.filter(pk__in=ids[Kind.ALL_FOURS]))
    return {"page": page, "games": sorted(rows, key=lambda row: row.played_at, reverse=True)}
