"""The figures on the admin site's first page."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple, cast

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import headcount, reports
from accounts.models import User
from cardsite.staff.health import trouble
from games.allfours.models import Table
from games.models import Game, Kind, Seat

DAYS = 14
MOST_TABLES = 10

# Bounds the search for games in play, so that the index on their starts can answer it.
_LONGEST_GAME = timedelta(hours=3)
_ACCOUNTS_KEPT_SECONDS = 300
_DAYS_KEPT_SECONDS = DAYS * 24 * 60 * 60


class Day(NamedTuple):
    day: date
    klondike: int
    all_fours: int

    @property
    def total(self) -> int:
        return self.klondike + self.all_fours


def figures_for(reader: User) -> dict[str, Any]:
    days, tables = games_by_day(), live_tables()
    count_accounts = User.objects.filter(is_guest=False).count
    return {
        "trouble": trouble(),
        "online": players_online(),
        "minutes": headcount.MINUTES,
        "accounts": cache.get_or_set("dashboard:accounts", count_accounts, _ACCOUNTS_KEPT_SECONDS),
        "waiting_reports": reports.seen_by(reader).filter(handled_at=None).count,
        "live_tables": tables.count(),
        "tables": tables.prefetch_related("chairs__user").order_by("-pk")[:MOST_TABLES],
        "days": days,
        "busiest": max(1, *(day.total for day in days)),
    }


def players_online() -> int:
    """A table's moves come by socket, so its players may have asked for no page in a while."""
    now = timezone.now()
    in_play = Game.objects.filter(
        started_at__range=(now - _LONGEST_GAME, now),
        moved_at__gt=now - timedelta(minutes=headcount.MINUTES),
    )
    seated = Seat.objects.filter(game__in=in_play).values_list("user", flat=True)
    return headcount.total(also=filter(None, seated))


def live_tables() -> QuerySet[Table]:
    """Where two or more people have a game under way."""
    # With a join instead, SQLite would start from every table that has ever had a game.
    is_playing = Exists(Game.objects.filter(pk=OuterRef("game"), ended_at=None))
    tables = Table.objects.filter(is_playing, closed_at=None, practice=False)
    return tables.select_related("game").defer("game__opening", "game__snapshot")


def games_by_day() -> list[Day]:
    """Games started, newest day first. A day that has ended is counted only once."""
    today = timezone.now().date()
    past = {f"dashboard:{day}": day for day in (today - timedelta(n) for n in range(1, DAYS))}
    known = cache.get_many(past)
    counted = {key: _count(day) for key, day in past.items() if key not in known}
    cache.set_many(counted, _DAYS_KEPT_SECONDS)
    return [_count(today), *(cast(Day, (known | counted)[key]) for key in past)]


def _count(day: date) -> Day:
    start = datetime.combine(day, time(), UTC)
    games = Game.objects.filter(started_at__gte=start, started_at__lt=start + timedelta(days=1))
    counts = games.aggregate(
        klondike=Count("kind", filter=Q(kind=Kind.KLONDIKE)),
        all_fours=Count("kind", filter=Q(kind=Kind.ALL_FOURS)),
    )
    return Day(day, **counts)
