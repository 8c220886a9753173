"""Which boards there are, and which of them a result counts on."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine.klondike import rules
from games.leaderboard.catalogue import tallies
from games.leaderboard.catalogue.career import Career, Statistics
from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.catalogue.periods import Period
from games.leaderboard.rating import pools
from games.models import DEAL_KINDS, Category, Kind

PRESETS = tuple(sorted(rules.PRESETS, key=lambda name: not name.startswith("relaxed")))
DEALS = DEAL_KINDS
"""The kinds of private deal that are ranked. Each has boards of its own."""


class Measure(models.TextChoices):
    LADDER = "ladder", _("Wins")
    FASTEST = "fastest", _("Fastest wins")
    FEWEST = "fewest", _("Fewest moves")
    STREAK = "streak", _("Streaks")
    DAILY = "daily", _("Daily deal")
    RACES = "races", _("Races")

    RATING = "rating", _("Rating")
    PARTNERS = "partners", _("Partnerships")
    BULLSEYES = "bullseyes", _("Bullseyes")
    HANG_JACKS = "hang-jacks", _("Hang Jacks")
    EXPERTS = "experts", _("Against experts")

    # These are a player's own figures, and rank nobody.
    CAREER = "career"
    TOGETHER = "together"
    STATISTICS = "statistics"


KLONDIKE = (Measure.LADDER, Measure.FASTEST, Measure.FEWEST, Measure.STREAK)
ALL_FOURS = (
    Measure.RATING,
    Measure.PARTNERS,
    Measure.BULLSEYES,
    Measure.HANG_JACKS,
    Measure.EXPERTS,
)

FOR_TWO = pools.FOR_TWO
"""In a board's `deal`, this keeps All Fours for two apart from the game for four."""
ALL_FOURS_FOR_TWO = tuple(measure for measure in ALL_FOURS if measure is not Measure.PARTNERS)

TALLIES: dict[str, type[tallies.Tally]] = {
    Measure.LADDER: tallies.Ladder,
    Measure.FASTEST: tallies.Fastest,
    Measure.FEWEST: tallies.FewestMoves,
    Measure.STREAK: tallies.Streak,
    Measure.DAILY: tallies.DailyTry,
    Measure.RACES: tallies.Rated,
    Measure.RATING: tallies.Rated,
    Measure.PARTNERS: tallies.Partnership,
    Measure.BULLSEYES: tallies.Bullseyes,
    Measure.HANG_JACKS: tallies.HangJacks,
    Measure.EXPERTS: tallies.AgainstExperts,
    Measure.CAREER: Career,
    Measure.TOGETHER: Career,
    Measure.STATISTICS: Statistics,
}


class Board(NamedTuple):
    measure: Measure
    preset: str = ""
    deal: str = ""
    """A category, or a daily deal's day. For a career, the kind of game. Or `FOR_TWO`."""
    period: Period = Period.ALL
    expires: date | None = None

    @property
    def name(self) -> str:
        """Such as `ladder/relaxed-1/easy/week/2027-03-15`."""
        return f"{self.measure}/{self.preset}/{self.deal}/{self.period}/{self.expires or ''}"

    @classmethod
    def named(cls, name: str) -> "Board":
        measure, preset, deal, period, expires = name.split("/")
        day = date.fromisoformat(expires) if expires else None
        return cls(Measure(measure), preset, deal, Period(period), day)

    @property
    def is_ranked(self) -> bool:
        return self.measure not in (Measure.CAREER, Measure.TOGETHER, Measure.STATISTICS)

    @property
    def kind(self) -> Kind:
        return Kind.ALL_FOURS if self.measure in ALL_FOURS else Kind.KLONDIKE

    @property
    def is_for_two(self) -> bool:
        return self.deal == FOR_TWO

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.deal) if self.measure is Measure.DAILY else None

    def during(self, period: Period, day: date) -> "Board":
        return Board(self.measure, self.preset, self.deal, period, period.expiry(day))


LADDERS = [Board(Measure.LADDER, preset, deal) for preset in PRESETS for deal in DEALS]


class Entry(NamedTuple):
    """One line of one board."""

    board: Board
    user_id: int
    partner_id: int | None = None


def entries_for(fact: Fact, today: date) -> Iterator[Entry]:
    """Every line that a result counts towards. Weeks and months that are over are not kept."""
    if fact.kind != Kind.RACE:
        career = Board(Measure.CAREER, fact.preset, FOR_TWO if fact.is_for_two else fact.kind)
        yield Entry(career, fact.user_id)
    if fact.kind == Kind.KLONDIKE:
        for deal in ("", fact.category):
            yield Entry(Board(Measure.STATISTICS, fact.preset, deal), fact.user_id)
    if fact.is_a_guests:
        return
    if fact.partner_id:
        yield Entry(Board(Measure.TOGETHER), fact.user_id, fact.partner_id)
    if fact.ranked and fact.category == Category.DAILY:
        yield Entry(Board(Measure.DAILY, fact.preset, str(fact.day)), fact.user_id)

    day = fact.ended_at.date()
    periods = [period for period in Period if (period.expiry(day) or date.max) > today]
    for board in _all_fours_boards(fact) if fact.kind == Kind.ALL_FOURS else _klondike_boards(fact):
        partner_id = fact.partner_id if board.measure is Measure.PARTNERS else None
        for period in periods:
            yield Entry(board.during(period, day), fact.user_id, partner_id)


def _klondike_boards(fact: Fact) -> Iterator[Board]:
    if fact.ranked and fact.kind == Kind.RACE:
        yield Board(Measure.RACES)
    if fact.ranked and fact.category in DEALS:
        yield from (Board(measure, fact.preset, fact.category) for measure in KLONDIKE)


def _all_fours_boards(fact: Fact) -> Iterator[Board]:
    form = FOR_TWO if fact.is_for_two else ""
    if fact.details.get("against_experts") and not fact.was_played_as_a_guest:
        yield Board(Measure.EXPERTS, deal=form)
    if fact.ranked:
        for measure in (Measure.RATING, Measure.BULLSEYES, Measure.HANG_JACKS):
            yield Board(measure, deal=form)
        # A partnership has one line, which is counted from its older account's results.
        if fact.partner_id and fact.user_id < fact.partner_id:
            yield Board(Measure.PARTNERS)
