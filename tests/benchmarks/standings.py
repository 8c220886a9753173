"""What boards, profiles, statistics and results cost with 100,000 players, and with a tenth."""

import time
from statistics import median

from django.test import Client

from accounts.friends import MOST_FRIENDS
from accounts.models import Tie, User
from games.klondike.play import moving
from games.leaderboard.catalogue.boards import LADDERS
from games.leaderboard.counting import places, standings
from games.leaderboard.pages import listing
from games.models import Kind, Result
from games.store import set_void
from tests.benchmarks import Figure
from tests.benchmarks._crowd import REGULAR, RESULTS_EACH, fill, name_of, scratch_database
from tests.games.klondike.dealt import easy_game, won_game

PLAYERS = 100_000
REPEATS = 25
LADDER = "/leaderboard/klondike/ladder/"


def measure():
    (small, _), (large, upkeep) = _costs(PLAYERS // 10), _costs(PLAYERS)
    for name, cost in large.items():
        yield Figure(name, cost, "ms", 50)
        yield Figure("  against a tenth of the data", cost / small[name], "times", 2)
    yield from upkeep


def _costs(players):
    with scratch_database():
        fill(players)
        assert Result.objects.filter(user=REGULAR).count() >= players * RESULTS_EACH // 100
        rebuilding = _seconds(standings.rebuild)
        reader = User.objects.get(pk=REGULAR)
        friends = range(2, players, players // MOST_FRIENDS)
        Tie.objects.bulk_create(Tie(user=reader, other_id=pk, kind="friend") for pk in friends)
        costs = _pages(reader, players)
        games = (easy_game(reader) for _ in range(REPEATS))
        costs["Ending a ranked game"] = 1000 * median(
            _seconds(moving.give_up, reader, game) for game in games
        )
        rated = Result.objects.filter(user=reader, kind=Kind.ALL_FOURS).earliest("pk")
        voiding = _seconds(set_void, rated.game_id, True)
    return costs, [
        Figure("Voiding the busiest player's first ranked game", voiding, "s", 20),
        Figure("Rebuilding everything", rebuilding, "s", 600),
    ]


def _pages(reader, players):
    """The pages take turns, so that a busy moment on the machine falls on all of them."""
    client = Client(headers={"Host": "localhost"})
    client.force_login(reader)
    longest = LADDERS[0].name
    last = places.bands_of([longest])[longest].total // listing.ROWS
    urls = {
        "Overview": "/leaderboard/",
        "Klondike's overview": "/leaderboard/klondike/",
        "Longest ladder, first page": LADDER,
        "Longest ladder, last page": f"{LADDER}?page={last}",
        "Longest ladder, the reader's page": f"{LADDER}?page=mine",
        "Longest ladder, 500 friends": f"{LADDER}?among=friends",
        "Fastest wins this month": "/leaderboard/klondike/fastest/?period=month",
        "Daily deal": "/leaderboard/klondike/daily/",
        "Rating": "/leaderboard/allfours/",
        "Partnerships": "/leaderboard/allfours/partners/",
        "Partnerships, 500 friends": "/leaderboard/allfours/partners/?among=friends",
        "Profile of an ordinary player": f"/players/{name_of(players // 2)}/",
        "Profile of the busiest player": f"/players/{reader.username}/",
        "The same, All Fours games only": f"/players/{reader.username}/?game=allfours",
        "The busiest player's statistics": "/statistics/?rules=relaxed-1",
        "The same, for a kind of deal seldom played": "/statistics/?rules=classic-3&deal=hard",
        "Their achievements": "/achievements/",
        "Their result of a game just won": won_game(reader).get_absolute_url(),
    }

    def get(url):
        assert client.get(url).status_code == 200, url

    rounds = [{name: _seconds(get, url) for name, url in urls.items()} for _ in range(REPEATS)]
    return {name: 1000 * median(each[name] for each in rounds) for name in urls}


def _seconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start
