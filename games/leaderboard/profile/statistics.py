"""The reader's own statistics. A guest has these too."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from accounts.models import User
from games import inputs
from games.leaderboard.catalogue.boards import PRESETS, Board, Measure
from games.leaderboard.catalogue.career import Statistics
from games.leaderboard.catalogue.facts import CAN_SET_A_BEST
from games.leaderboard.models import Standing
from games.leaderboard.profile import graph
from games.leaderboard.profile.profiles import careers_of
from games.models import Category, Kind, Result

CUSTOM = "custom"
ANY_DEAL = "all"
ROLLING = 20
"""Each point of the win rate's plot covers this many games."""

_PRESETS = {preset: preset for preset in PRESETS} | {CUSTOM: ""}
_GRADES = (Category.EASY, Category.MEDIUM, Category.HARD)
_DEALS = (*_GRADES, *(each for each in Category if each not in _GRADES))
_PERCENT_STEPS = (25,)
_SECOND_STEPS = (15, 30, 60, 120, 300, 600, 1800, 3600, 6 * 3600, 24 * 3600)


class Played(NamedTuple):
    ended_at: datetime
    won: bool
    duration: timedelta
    can_set_a_best: bool


def statistics_of(player: User | None, sent: inputs.Sent) -> dict[str, Any]:
    """Of the rules that are asked for, or else of those that were played last."""
    boards = {
        Board(Measure.STATISTICS, preset, deal).name: (rules, deal or ANY_DEAL)
        for rules, preset in _PRESETS.items()
        for deal in ("", *_DEALS)
    }
    rows = Standing.objects.filter(user=player.pk if player else 0, board__in=boards)
    found = {boards[row.board]: Statistics(**row.figures) for row in rows}
    latest = max(found, key=lambda each: found[each].result)[0] if found else PRESETS[0]
    rules = inputs.choice(sent, "rules", list(_PRESETS), latest)
    deal = inputs.choice(sent, "deal", [ANY_DEAL, *_DEALS], ANY_DEAL)
    chosen = found.get((rules, deal))
    games = _latest_games(player, _PRESETS[rules], deal, chosen) if player and chosen else []
    return {
        "rules": rules,
        "deal": deal,
        "chosen": chosen,
        "presets": [each for each in _PRESETS if each != CUSTOM or (each, ANY_DEAL) in found],
        "deals": [(each, found[rules, each]) for each in _DEALS if (rules, each) in found],
        "win_rates": _win_rates(games),
        "rolling": ROLLING,
        "times": _times(games),
        **(careers_of(player) if player else {}),
    }


def _latest_games(player: User, preset: str, deal: str, tally: Statistics) -> list[Played]:
    """Oldest first. The tally says where they end and how many there are, to cut the search."""
    results = Result.objects.filter(user=player, kind=Kind.KLONDIKE, preset=preset, voided=False)
    results = results.exclude(category=Category.RACE)
    if deal != ANY_DEAL:
        results = results.filter(category=deal)
    results = results.filter(pk__lte=tally.result).order_by("-pk")
    rows = results.annotate(can_set_a_best=CAN_SET_A_BEST).values_list(*Played._fields)
    return [Played._make(row) for row in rows[: min(tally.played, graph.GAMES)]][::-1]


def _win_rates(games: Sequence[Played]) -> graph.Graph | None:
    # Once there are enough games, the first few would only add a wild swing.
    first = ROLLING if len(games) >= 2 * ROLLING else 1
    spans = [games[max(0, end - ROLLING) : end] for end in range(first, len(games) + 1)]
    if len(spans) < 2:
        return None
    rates = [round(100 * sum(game.won for game in span) / len(span)) for span in spans]
    dates = spans[0][-1].ended_at, games[-1].ended_at
    return graph.laid_out(rates, _PERCENT_STEPS, len(games), *dates)


def _times(games: Sequence[Played]) -> graph.Graph | None:
    wins = [game for game in games if game.can_set_a_best]
    if len(wins) < 2:
        return None
    seconds = [int(game.duration.total_seconds()) for game in wins]
    return graph.laid_out(seconds, _SECOND_STEPS, len(wins), wins[0].ended_at, wins[-1].ended_at)
