"""A month of one preset's daily deals, and the trophy for winning them all."""

import calendar
from datetime import date
from typing import Any, NamedTuple

from accounts.models import User
from games.klondike.contests import daily
from games.klondike.models import Daily, DailyAttempt
from games.models import Category, Result

Weeks = list[list[dict[str, Any]]]


class Progress(NamedTuple):
    won: int
    late: int
    """How many of those were not won at the one attempt on their day."""
    days: int
    """Those that had a deal, and those still to come."""

    @property
    def trophy(self) -> str:
        if not self.days or self.won < self.days:
            return ""
        return "silver" if self.late else "gold"


def month_of(player: User | None, preset: str, first: date) -> Weeks:
    """The weeks of a month, with how each day went for this player."""
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    shown, today = (weeks[0][0], weeks[-1][-1]), daily.today()
    dailies = Daily.objects.filter(preset=preset, day__range=shown)
    dealt = {*dailies.values_list("day", flat=True), today}
    attempts = DailyAttempt.objects.filter(user=player, daily__in=dailies)
    tried = {each.daily.day: each.game for each in attempts.select_related("daily", "game")}
    results = Result.objects.filter(game__in=tried.values())
    won = set(results.filter(won=True, voided=False).values_list("day", flat=True))
    voided = set(results.filter(voided=True).values_list("day", flat=True))
    won_late = _won_late(player, preset, shown) if player else {}
    return [
        [
            {
                "date": day,
                "in_month": day.month == first.month,
                "is_dealt": day in dealt,
                "is_today": day == today,
                "is_to_come": day > today,
                "game": tried.get(day),
                "won": day in won,
                "won_late": None if day in won or day in voided else won_late.get(day),
                "is_voided": day in voided,
            }
            for day in week
        ]
        for week in weeks
    ]


def progress_in(weeks: Weeks) -> Progress:
    """A day on which the site drew no deal cannot be played, so it is not asked for."""
    days = [day for week in weeks for day in week if day["in_month"]]
    late = sum(bool(day["won_late"]) for day in days)
    asked = sum(day["is_dealt"] or day["is_to_come"] for day in days)
    return Progress(sum(day["won"] for day in days) + late, late, asked)


def has_missed_days(weeks: Weeks) -> bool:
    """Whether an earlier day of the month has a deal that the player has yet to try."""
    days = (day for week in weeks for day in week if day["in_month"] and day["is_dealt"])
    return any(not (day["is_today"] or day["game"] or day["won_late"]) for day in days)


def _won_late(player: User, preset: str, days: tuple[date, date]) -> dict[date | None, str]:
    """The public id of the player's first such win on each day's cards."""
    wins = player.results.filter(won=True, voided=False, category=Category.KNOWN, preset=preset)
    return dict(wins.filter(day__range=days).order_by("-pk").values_list("day", "game__public_id"))
