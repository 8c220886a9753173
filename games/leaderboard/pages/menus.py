"""The links from one board to its neighbours."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from games.leaderboard.catalogue.boards import (
    ALL_FOURS,
    ALL_FOURS_FOR_TWO,
    DEALS,
    KLONDIKE,
    PRESETS,
    Measure,
)
from games.leaderboard.catalogue.periods import Period, today
from games.leaderboard.pages.selection import FIRST_DAY, PLAYERS, Among, Selection
from games.models import DAILY_PRESETS, Kind

MEASURES = {Kind.KLONDIKE: (Measure.DAILY, *KLONDIKE, Measure.RACES), Kind.ALL_FOURS: ALL_FOURS}


class Option(NamedTuple):
    value: Any
    url: str
    is_chosen: bool


def menus_for(selection: Selection) -> dict[str, Any]:
    board = selection.board

    def options(name: str, values: Iterable[str], chosen: str) -> list[Option]:
        return [Option(v, selection.changed(**{name: v}).url, v == chosen) for v in values]

    measures = ALL_FOURS_FOR_TWO if board.is_for_two else MEASURES[board.kind]
    menus: dict[str, Any] = {
        "measures": options("measure", measures, board.measure),
        "among": options("among", Among, selection.among),
    }
    if day := board.day:
        menus["rules"] = options("rules", DAILY_PRESETS, board.preset)
        for name, other in (("earlier", day - timedelta(1)), ("later", day + timedelta(1))):
            if FIRST_DAY <= other <= today():
                menus[name] = selection.changed(day=other).url
        return menus
    if board.measure in ALL_FOURS_FOR_TWO:
        numbers = options("players", PLAYERS, selection.players)
        menus["players"] = [each._replace(value=PLAYERS[each.value]) for each in numbers]
    if board.preset:
        menus["rules"] = options("rules", PRESETS, board.preset)
        menus["deals"] = options("deal", DEALS, board.deal)
    return menus | {"periods": options("period", Period, board.period)}
