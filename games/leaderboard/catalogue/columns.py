"""The figures that each board shows. The first is its headline."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.leaderboard.catalogue import tallies
from games.leaderboard.catalogue.boards import Measure
from games.templatetags.cards import stopwatch


class Column(NamedTuple):
    label: Any
    read: Callable[[Any], str]
    style: str = ""
    """`lead` stands out, `words` may wrap, and `wide` is left out on a phone."""


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "±0"


def _won(tally: tallies.WinRate | tallies.Rated) -> str:
    return gettext("%(wins)s of %(played)s") % {"wins": tally.wins, "played": tally.played}


def percent(number: int) -> str:
    return gettext("%(number)s%%") % {"number": number}


def clock_time(seconds: int | None) -> str:
    return "–" if seconds is None else stopwatch(timedelta(seconds=seconds))


def _time(tally: tallies.Record) -> str:
    return stopwatch(tally.time)


def _daily_result(tally: tallies.DailyTry) -> str:
    if not tally.won:
        cards = ngettext("%(home)s card", "%(home)s cards", tally.cards_home)
        return cards % {"home": tally.cards_home}
    return _time(tally)


def _daily_outcome(tally: tallies.DailyTry) -> str:
    if not tally.won:
        return gettext("Lost")
    return gettext("Won with help") if tally.assisted else gettext("Won")


_WINS = Column(pgettext_lazy("how many games", "Won"), _won)
_WIN_RATE = (
    _WINS._replace(style="lead"),
    Column(_("Win rate"), lambda tally: percent(round(100 * tally.wins / tally.played))),
)
_RATING = (
    Column(_("Rating"), lambda tally: str(tally.points), "lead"),
    Column(pgettext_lazy("in a rating", "Change"), lambda tally: signed(tally.change), "wide"),
    _WINS,
)
_GAMES = Column(_("Games"), lambda tally: str(tally.played))

COLUMNS: dict[str, tuple[Column, ...]] = {
    Measure.LADDER: (
        *_WIN_RATE,
        Column(_("Best time"), lambda tally: clock_time(tally.seconds), "wide"),
    ),
    Measure.PARTNERS: _WIN_RATE,
    Measure.EXPERTS: _WIN_RATE,
    Measure.FASTEST: (
        Column(_("Time"), _time, "lead"),
        Column(_("Moves"), lambda tally: str(tally.moves)),
    ),
    Measure.FEWEST: (
        Column(_("Moves"), lambda tally: str(tally.moves), "lead"),
        Column(_("Time"), _time),
    ),
    Measure.STREAK: (
        Column(pgettext_lazy("a streak", "Best"), lambda tally: str(tally.best), "lead"),
        Column(pgettext_lazy("a streak", "Now"), lambda tally: str(tally.current)),
    ),
    Measure.DAILY: (
        Column(_("Result"), _daily_result, "lead"),
        Column(_("Outcome"), _daily_outcome, "words"),
        Column(_("Moves"), lambda tally: str(tally.moves), "wide"),
    ),
    Measure.RACES: _RATING,
    Measure.RATING: _RATING,
    Measure.BULLSEYES: (Column(_("Bullseyes"), lambda tally: str(tally.total), "lead"), _GAMES),
    Measure.HANG_JACKS: (Column(_("Hang Jacks"), lambda tally: str(tally.total), "lead"), _GAMES),
}
