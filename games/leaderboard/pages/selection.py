"""Which board a reader asks for: read from an address, and written into one."""

from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refused, Unreadable
from games import inputs
from games.engine.digits import ascii_digits
from games.engine.malformed import quote
from games.leaderboard.catalogue.boards import (
    ALL_FOURS_FOR_TWO,
    DEALS,
    FOR_TWO,
    KLONDIKE,
    PRESETS,
    Board,
    Measure,
)
from games.leaderboard.catalogue.periods import Period, today
from games.models import DAILY_PRESETS

PLAYERS = {"4": _("Four players"), "2": _("Two players")}
LAST_PAGE = 999_999
FIRST_DAY = date(2000, 1, 1)


class Missing(Refused):
    status = 404


class Among(models.TextChoices):
    EVERYONE = "everyone", _("Everyone")
    FRIENDS = "friends", _("Friends")


class Selection(NamedTuple):
    board: Board
    among: Among = Among.EVERYONE

    @property
    def players(self) -> str:
        return "2" if self.board.is_for_two else "4"

    @property
    def url(self) -> str:
        board, asked = self.board, {}
        if board.preset:
            asked = {"rules": board.preset, "day" if board.day else "deal": board.deal}
        if board.is_for_two:
            asked["players"] = self.players
        if board.period is not Period.ALL:
            asked["period"] = board.period
        if self.among is not Among.EVERYONE:
            asked["among"] = self.among
        path = reverse(f"leaderboard:{board.kind}_board", args=[board.measure])
        return f"{path}?{urlencode(asked)}" if asked else path

    def changed(self, **changes: object) -> "Selection":
        """The board that `read` finds nearest to this one, with these fields changed."""
        board = self.board
        sent: dict[str, object] = {"period": board.period, "among": self.among}
        sent["players"] = self.players
        sent |= {"rules": board.preset, "day" if board.day else "deal": board.deal} | changes
        measure = Measure(str(sent.get("measure", board.measure)))
        if measure is Measure.DAILY and sent["rules"] not in DAILY_PRESETS:
            del sent["rules"]
        return read(measure, sent)


def read(measure: Measure, sent: inputs.Sent) -> Selection:
    among = Among(inputs.choice(sent, "among", Among.values, Among.EVERYONE))
    period = Period(inputs.choice(sent, "period", Period.values, Period.ALL))
    if measure is Measure.DAILY:
        preset = inputs.choice(sent, "rules", DAILY_PRESETS, DAILY_PRESETS[0])
        return Selection(Board(measure, preset, str(_day(sent))), among)
    board = Board(measure)
    if measure in KLONDIKE:
        preset = inputs.choice(sent, "rules", PRESETS, PRESETS[0])
        board = Board(measure, preset, inputs.choice(sent, "deal", DEALS, DEALS[0]))
    if measure in ALL_FOURS_FOR_TWO and inputs.choice(sent, "players", PLAYERS, "4") == "2":
        board = Board(measure, deal=FOR_TWO)
    return Selection(board.during(period, today()), among)


def page_number(sent: inputs.Sent) -> int:
    text = str(sent.get("page") or 1).strip()
    if text.isdecimal() and len(text) < 12 and 1 <= int(text) <= LAST_PAGE:
        return int(text)
    why = gettext("“page” must be a whole number from 1 to %(last)s, not %(value)s.")
    raise Unreadable(why % {"last": LAST_PAGE, "value": quote(text)})


def no_such_page(number: int) -> Missing:
    return Missing(gettext("This list ends before page %(number)s.") % {"number": number})


def _day(sent: inputs.Sent) -> date:
    text = str(sent.get("day") or today()).strip()
    try:
        day = date.fromisoformat(ascii_digits(text))
    except ValueError:
        why = gettext("“day” must be a date such as %(today)s, not %(value)s.")
        raise Unreadable(why % {"today": today(), "value": quote(text)}) from None
    if not FIRST_DAY <= day <= today():
        raise Missing(gettext("There is no daily deal for that day."))
    return day
