"""Gives a race back the time that an outage took from it."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games import outages, store
from games.klondike.models import Race
from games.klondike.play import lanes
from games.klondike.races import news
from games.models import Game, Kind, from_the_future


def give_time_back() -> None:
    running = Game.objects.filter(kind=Kind.RACE, due_at__isnull=False, ended_at=None)
    contests = running.exclude(from_the_future())
    for race in Race.objects.filter(contest__in=contests, started_at__isnull=False):
        with store.writing():
            _extend(race)


def _extend(race: Race) -> None:
    """Each process does this, so time counts only from when the last of them did."""
    # In the order of an ending: the racers' games, and then the race's own.
    games = list(
        Game.objects.filter(pk__in=race.racers.values("game")).select_for_update().order_by("pk")
    )
    contest = Game.objects.select_for_update().get(pk=race.contest_id or 0)
    if not games or contest.is_over:
        return
    now, extra = timezone.now(), lanes.extra_time(contest)
    # A process that has just started knows only when the race was last played.
    since = outages.last_good_look or max(game.moved_at for game in games)
    started_at = min(game.started_at for game in games)
    since = max(since, started_at)
    if resumed_at := contest.opening.get("resumed_at"):
        since = max(since, datetime.fromisoformat(resumed_at))
    if since >= min(now, started_at + timedelta(minutes=race.minutes) + extra):
        return
    lost = now - since
    given = {"extra_seconds": (extra + lost).total_seconds(), "resumed_at": now.isoformat()}
    for game in (*games, contest):
        row = Game.objects.filter(pk=game.pk, ended_at=None)
        row.update(opening=game.opening | given, due_at=F("due_at") + lost)
    news.changed(race)
