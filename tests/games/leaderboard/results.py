"""Results made to order, counted as the store would count them, and ways to read the boards."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games import store
from games.endings import Ending, How
from games.leaderboard.counting import places, standings
from games.leaderboard.models import Census, CensusChange, Progress, Rating, Standing
from games.models import Game, Kind, Result, Seat
from tests.accounts.visitors import browser_of, page_of

LADDER = "/leaderboard/klondike/ladder/"
RATING = "/leaderboard/allfours/"


def players(count):
    return User.objects.bulk_create(User(username=f"p{number:02}") for number in range(count))


def klondike(player, won=True, seconds=200, moves=120, home=7, ago=timedelta(), score=0, **about):
    about = {"kind": Kind.KLONDIKE, "preset": "relaxed-1", "category": "easy"} | about
    details = {"cards_home": 52 if won else home}
    outcome = {"won": won, "score": score, "moves": moves, "details": details}
    return _finish(about, [(player, outcome)], timedelta(seconds=seconds), ago)


def daily(player, days_ago=0, **outcome):
    day = timezone.now().date() - timedelta(days_ago)
    return klondike(player, category="daily", day=day, ago=timedelta(days_ago), **outcome)


def all_fours(winners, losers, ago=timedelta(), unranked="", **details):
    """None stands for a bot."""
    usual = {"hang_jacks": 0, "abandoned": False, "spared": False, "against_experts": False}
    won = {"won": True, "score": 14, "details": usual | {"against": 9} | details}
    lost = {"won": False, "score": 9, "details": usual | {"against": 14}}
    seats = [seat for a, b in zip(winners, losers, strict=True) for seat in ((a, won), (b, lost))]
    about = {"kind": Kind.ALL_FOURS, "preset": "classic", "unranked": unranked}
    return _finish(about, seats, timedelta(minutes=20), ago)


def _finish(about, seats, duration, ago):
    about["ended_at"] = timezone.now() - ago
    with store.ending_for(player.pk for player, _ in seats if player):
        game = Game.objects.create(rules={}, rules_version=1, opening={}, snapshot={}, **about)
        Seat.objects.bulk_create(
            Seat(game=game, number=number, user=player, bot="" if player else "expert")
            for number, (player, _) in enumerate(seats)
        )
        about |= {"game": game, "ranked": not about.pop("unranked", ""), "duration": duration}
        Result.objects.bulk_create(
            Result(seat=number, user=player, entrant=player.pk, **about, **outcome)
            for number, (player, outcome) in enumerate(seats)
            if player
        )
        standings.hear_of(Ending(game.pk, How.PLAYED))
    return game


def words_in(element):
    return " ".join(element.get_text(" ").split())


def rows(url, reader=None, part="tbody"):
    """Each row of a board, as its words."""
    page = page_of(browser_of(reader).get(url))
    found = page.select(f".standings {part} tr")
    return [words_in(row).removesuffix(" Replay").replace(" provisional", "") for row in found]


def names(url, reader=None):
    page = page_of(browser_of(reader).get(url))
    return [name.text for name in page.select(".standings tbody .who bdi")]


def figures():
    """Everything that is counted from the results."""
    kept = Standing.objects.values("board", "user", "partner", "figures", "key", "listed")
    return {
        "standings": list(kept.order_by("board", "user", "partner")),
        "achievements": list(Progress.objects.order_by("pk").values()),
        "ratings": list(Rating.objects.order_by("pk").values()),
        "sizes": board_sizes(),
    }


def board_sizes():
    boards = {row.board for table in (Census, CensusChange) for row in table.objects.all()}
    return {board: bands.total for board, bands in places.bands_of(boards).items() if bands.total}


def assert_a_rebuild_changes_nothing():
    before = figures()
    for table in (Rating, Standing, Progress, Census, CensusChange):
        table.objects.all().delete()
    standings.rebuild()
    assert figures() == before
