"""Download my data."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import friends
from games import seals
from games.allfours.talk import chat
from games.leaderboard.models import Rating
from games.models import Game
from tests.accounts.visitors import browser_of, text_of
from tests.games.allfours.tables import started_table, won_by
from tests.games.klondike.dealt import easy_game, won_game
from tests.games.test_admin import TWO_CARDS

EXPORT = "/accounts/export/"


def test_it_holds_the_account_its_games_and_its_own_chat(four):
    ann, bob, cal, _ = four
    won_game(ann)
    table = won_by(0, started_table(four))
    chat.say(ann, table, "Well played")
    chat.say(bob, table, "Next time")
    friends.block(ann, bob)
    friends.block(cal, ann)
    response = browser_of(ann).post(EXPORT)
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"]["name"], data["people"]["blocked"]) == ("ann", ["bob"])
    assert [line["text"] for line in data["chat"]] == ["Well played"]
    assert [(game["record"]["game"], game["result"]["won"]) for game in data["games"]] == [
        ("klondike", True),
        ("allfours", True),
    ]
    assert ann.password not in response.text
    assert table.public_id not in response.text


def test_it_holds_ratings_and_standings(four):
    cal, game = four[2], won_by(0, started_table(four)).game
    rating = Rating.objects.get(entrant=cal.pk)
    data = browser_of(cal).post(EXPORT).json()
    assert [(each["game"], each["rating"], each["change"]) for each in data["ratings"]] == [
        (game.public_id, rating.points, rating.change)
    ]
    assert "allfours-win" in [each["achievement"] for each in data["achievements"]]
    standings = [each for each in data["standings"] if each["period"] == "all"]
    assert [(each["board"], each["players"], each["rank"]) for each in standings] == [
        ("bullseyes", ["cal"], 1),
        ("career", ["cal"], None),
        ("hang-jacks", ["cal"], 1),
        ("partners", ["ann", "cal"], 1),
        ("rating", ["cal"], 1),
        ("together", ["cal", "ann"], None),
    ]


def test_it_holds_no_card_or_salt_of_an_unfinished_game_or_an_open_daily(ann):
    Game.objects.filter(pk=won_game(ann).pk).update(
        seal=seals.place_for_the_day("", timezone.now().date())
    )
    easy_game(ann)
    _, salt, _ = started_table([ann]).game.log.get().text.split(" ", 2)
    response = browser_of(ann).post(EXPORT)
    assert [game["record"] for game in response.json()["games"]] == [None] * 3
    assert salt not in response.text
    assert not TWO_CARDS.search(response.text)


def test_each_further_game_costs_one_query(ann):
    client, counts = browser_of(ann), []
    for _ in range(2):
        won_game(ann)
        with CaptureQueriesContext(connection) as queries:
            client.post(EXPORT)
        counts.append(len(queries))
    assert counts[1] == counts[0] + 1


def test_a_guest_can_download_and_a_stranger_is_told_why_not(db, client):
    assert "has no games here" in text_of(client.post(EXPORT))
    client.post("/klondike/new/", {"rules": "classic-1"})
    assert len(client.post(EXPORT).json()["games"]) == 1


def test_downloads_are_limited(ann, limit):
    limit("export", 1)
    assert [browser_of(ann).post(EXPORT).status_code for _ in range(2)] == [200, 429]
