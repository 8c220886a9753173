"""The links from one board to its neighbours."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from games.leaderboard.catalogue.boards import (
    ALL_FOURS,
    DEALS,
    KLONDIKE,
    PRESETS,
    Measure,
)
from games.leaderboard.catalogue.periods import Period, today
from games.leaderboard.pages.selection import FIRST_DAY, Among, Selection
from games.models import DAILY_PRESETS, Kind

MEASURES = {Kind.KLONDIKE: (Measure.DAILY, *KLONDIKE), Kind.ALL_FOURS: ALL_FOURS}


class Option(NamedTuple):
    value: Any
    url: str
    is_chosen: bool


def menus_for(selection: Selection) -> dict[str, Any]:
    board = selection.board

    def options(name: str, values: Iterable[str], chosen: str) -> list[Option]:
        return [Option(v, selection.changed(**{name: v}).url, v == chosen) for v in values]

    menus: dict[str, Any] = {
        "measures": options("measure", MEASURES[board.kind], board.measure),
        "among": options("among", Among, selection.among),
    }
    if day := board.day:
        menus["rules"] = options("rules", DAILY_PRESETS, board.preset)
        for name, other in (("earlier", day - timedelta(1)), ("later", day + timedelta(1))):
            if FIRST_DAY <= other <= today():
                menus[name] = selection.changed(day=other).url
        return menus
    if board.preset:
        menus["rules"] = options("rules", PRESETS, board.preset)
        menus["deals"] = options("deal", DEALS, board.deal)
    return menus | {"periods": options("period", Period, board.period)}
