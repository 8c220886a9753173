"""Keeps each club's standings equal to the results at its tables.

A match counts once it has ended, in the month of its last game. Void games and games with bots are
left out, and the match is won by whoever won more of the rest.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from itertools import groupby

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.steps import step
from games import store
from games.allfours.models import MatchGame, MatchSeat
from games.clubs.models import Club, ClubRecount, ClubStanding, ClubTable
from games.endings import Ending
from games.models import Result, Unranked
from games.transactions import hold_each

PLAYERS_AT_A_TIME = 5
ABANDONED_AFTER = timedelta(seconds=30)


class Period(models.TextChoices):
    MONTH = "month", _("This month")
    YEAR = "year", _("This year")
    ALL = "all", _("All time")

    def span(self, day: date) -> str:
        return {Period.MONTH: f"{day:%Y-%m}", Period.YEAR: f"{day:%Y}"}.get(self, "all")


def hear_of(ending: Ending) -> None:
    """Listens for the endings of matches, which include a game's being voided or restored."""
    # A match with no finished game adds nothing. Only such matches are ended several at once, by a
    # correction, which would otherwise take their players' locks out of order.
    played = MatchGame.objects.filter(match=ending.pk, winner__isnull=False)
    clubs = ClubTable.objects.filter(table__in=played.values("match__table")).order_by("club_id")
    for club_id in clubs.values_list("club", flat=True):
        seats = MatchSeat.objects.filter(match=ending.pk)
        recount(club_id, [seat.user_id for seat in seats if seat.user_id])


def recount(club_id: int, user_ids: Collection[int]) -> None:
    """From their first result there, so that doing it twice or late changes nothing."""
    with store.writing():
        hold_each(f"player {user_id} at club {club_id}" for user_id in user_ids)
        ClubStanding.objects.filter(club=club_id, user__in=user_ids).delete()
        ClubStanding.objects.bulk_create(_standings(club_id, user_ids))


def rebuild() -> None:
    """In steps that each leave their players' rows whole. If it is cut short, `resume` goes on."""
    now = timezone.now()
    with store.writing():
        ClubRecount.objects.all().delete()
        ClubRecount.objects.bulk_create(
            ClubRecount(club_id=pk, stepped_at=now)
            for pk in Club.objects.values_list("pk", flat=True)
        )
    _finish_recounts()


def resume() -> None:
    """A chore. It leaves alone a rebuild that is still being worked on."""
    if not ClubRecount.objects.filter(stepped_at__gt=timezone.now() - ABANDONED_AFTER).exists():
        _finish_recounts()


def _finish_recounts() -> None:
    while job := ClubRecount.objects.order_by("pk").first():
        seats = MatchSeat.objects.filter(match__table__at_clubs__club=job.pk, user__gt=job.after)
        rows = ClubStanding.objects.filter(club=job.pk, user__gt=job.after)
        players = sorted({pk for each in (seats, rows) for (pk,) in each.values_list("user")})
        stored = ClubRecount.objects.filter(pk=job.pk)
        for start in range(0, len(players), PLAYERS_AT_A_TIME):
            batch = players[start : start + PLAYERS_AT_A_TIME]
            with step(store.writing):
                recount(job.pk, batch)
                stored.update(after=batch[-1], stepped_at=timezone.now())
        with step(store.writing):
            stored.delete()


def _standings(club_id: int, user_ids: Collection[int]) -> list[ClubStanding]:
    # Starting from the players' own results keeps the cost apart from the club's size.
    at_the_club = ClubTable.objects.filter(
        club=club_id, table=models.OuterRef("game__in_match__match__table")
    )
    results = (
        Result.objects.filter(models.Exists(at_the_club), user__in=user_ids, voided=False)
        .filter(game__in_match__match__ended_at__isnull=False)
        .exclude(game__unranked=Unranked.BOTS)
        .order_by("user", "game__in_match__match", "pk")
        .values_list("user", "game__in_match__match", "won", "details", "ended_at", named=True)
    )
    rows: dict[tuple[int, str], ClubStanding] = defaultdict(ClubStanding)
    for (user_id, _match), found in groupby(results, key=lambda result: result[:2]):
        games = list(found)
        bullseyes = sum(game.won for game in games)
        for period in Period:
            span = period.span(games[-1].ended_at.date())
            row = rows[user_id, span]
            row.club_id, row.user_id, row.span = club_id, user_id, span
            row.played += 1
            row.won += 2 * bullseyes > len(games)
            row.bullseyes += bullseyes
            row.hang_jacks += sum(game.details.get("hang_jacks", 0) for game in games)
    return list(rows.values())
