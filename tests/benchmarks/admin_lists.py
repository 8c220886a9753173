"""Each page of the admin site with 100,000 players and 1,000,000 results, against a tenth."""

from statistics import median
from time import process_time

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.models import Report, Sanction, User
from games.allfours.models import Chair, Table
from games.models import Game, Kind, Result, Seat
from tests.benchmarks import Figure, _crowd

PLAYERS = 100_000
RUNS = 15

_USERS, _GAMES = "accounts/user/", "games/game/"
_REGULAR = _crowd.name_of(_crowd.REGULAR)
PAGES = {
    "dashboard": "",
    "players": _USERS,
    "players, far down": f"{_USERS}?after=500",
    "players, a name that all begin with": f"{_USERS}?q=sample",
    "players, staff": f"{_USERS}?kind=staff",
    "players, guests": f"{_USERS}?kind=guests",
    "players, barred": f"{_USERS}?state=barred",
    "players, unlisted": f"{_USERS}?state=unlisted",
    "a regular player's page": f"{_USERS}{_crowd.REGULAR}/change/",
    "reports, waiting": "accounts/report/",
    "reports, handled": "accounts/report/?state=handled",
    "sanctions": "accounts/sanction/",
    "sanctions, in force": "accounts/sanction/?state=in-force",
    "sanctions, undone": "accounts/sanction/?state=undone",
    "games": _GAMES,
    "games, All Fours": f"{_GAMES}?kind=allfours",
    "games, under way": f"{_GAMES}?state=playing",
    "games, over": f"{_GAMES}?state=over",
    "games, void": f"{_GAMES}?state=void",
    "games, a regular player's": f"{_GAMES}?q={_REGULAR}",
    "results": "games/result/",
    "results, All Fours": "games/result/?kind=allfours",
    "results, void": "games/result/?state=void",
    "results, a regular player's": f"games/result/?q={_REGULAR}",
    "tables": "allfours/table/",
    "tables, open": "allfours/table/?state=open",
    "log": "admin/logentry/",
}


def measure():
    small, large = _costs(PLAYERS // 10), _costs(PLAYERS)
    for name in PAGES:
        label = f"{name} ({small[name]:.0f} to {large[name]:.0f} ms)"
        yield Figure(label, large[name] / small[name], "×", 2)


def _costs(players):
    """Median CPU milliseconds. The pages take turns, so that a slow spell falls on all alike."""
    with _crowd.scratch_database():
        cache.clear()
        _crowd.fill(players)
        client = Client(headers={"Host": "localhost"})
        client.force_login(owner := User.objects.create_superuser("owner"))
        _add_tables()
        _add_moderation(owner, players)
        rounds = [{name: _cost(client, url) for name, url in PAGES.items()} for _ in range(RUNS)]
    return {name: median(each[name] for each in rounds) for name in PAGES}


def _cost(client, url):
    start = process_time()
    assert client.get(f"/admin/{url}").status_code == 200, url
    return 1000 * (process_time() - start)


def _add_tables():
    """A table for each game of All Fours. The newest hundredth are still playing."""
    games = list(
        Game.objects.filter(kind=Kind.ALL_FOURS).order_by("pk").values_list("pk", flat=True)
    )
    playing, now = games[-len(games) // 100], timezone.now()
    Game.objects.filter(kind=Kind.ALL_FOURS, pk__gte=playing).update(ended_at=None)
    Table.objects.bulk_create(
        Table(pk=game, game_id=game, rules={}, closed_at=now if game < playing else None)
        for game in games
    )
    seats = Seat.objects.filter(game__kind=Kind.ALL_FOURS).values_list("game", "number", "user")
    Chair.objects.bulk_create(Chair(table_id=g, number=n, user_id=user) for g, n, user in seats)


def _add_moderation(owner, players):
    """A tenth of the players were reported and muted. A tenth of those are waiting, or banned."""
    now = timezone.now()
    accused = [(player, None if player % 100 == 1 else now) for player in range(1, players, 10)]
    Report.objects.bulk_create(
        Report(accused_id=player, reporter=owner, said="A sample line", handled_at=ended)
        for player, ended in accused
    )
    Sanction.objects.bulk_create(
        Sanction(user_id=player, kind="mute" if ended else "ban", by=owner, ended_at=ended)
        for player, ended in accused
    )
    LogEntry.objects.bulk_create(
        LogEntry(user=owner, object_repr=_crowd.name_of(player), action_flag=CHANGE)
        for player, _ in accused
    )
    banned = Sanction.objects.in_force().values("user")
    User.objects.filter(pk__in=banned).update(is_active=False)
    Result.objects.filter(user__in=banned, kind=Kind.KLONDIKE).update(voided=True)
