"""No unearned win: imported records, playing on from a review, and voided games."""

import json
from datetime import timedelta

import pytest

from games import store
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import challenges, daily
from games.klondike.models import Daily
from games.klondike.play import dealing, moving
from games.klondike.play.referee import REFEREE, record_of
from games.leaderboard.models import Standing
from games.models import Game, Move
from games.store import set_void
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import look, play
from tests.games.klondike.dealt import EASY_PACK, easy_game, make_moves, won_game
from tests.games.klondike.forms import path_of, press

pytestmark = pytest.mark.usefixtures("db", "wait")

RULES = PRESETS["relaxed-1"]
ROUND_THE_STOCK = ("draw",) * 24 + ("recycle",)


@pytest.fixture
def won_record(bob):
    return record_of(won_game(bob))


@pytest.fixture
def imported(ann, won_record):
    return browser_of(ann).post("/klondike/import/", {"deal": json.dumps(won_record)}).url


def latest():
    return Game.objects.latest("pk")


def test_a_won_record_opens_at_its_deal_with_its_moves_on_offer(ann, imported, won_record):
    client, moves = browser_of(ann), len(won_record["moves"])
    board = look(client, imported)
    assert (board.cards(".foundation"), board.text(".offer button")) == (
        [],
        f"Play all {moves} moves",
    )
    assert "not in your statistics" in board.text("#standing")
    board = play(client, imported, "redo")
    assert (board.cards(".foundation"), board.text(".offer button")) == (
        ["AS"],
        f"Play all {moves - 1} moves",
    )


def test_a_record_played_through_counts_for_nothing(ann, imported, won_record):
    client = browser_of(ann)
    page = client.get(imported)
    press(client, page, "Play all")
    end = press(client, page, "Play all")
    assert page_of(end).select_one(".result h2").text == "Finished"
    assert client.get(f"{imported}record.json").json() == won_record
    assert client.post(f"{imported}challenge/").status_code == 403

    again = client.post(f"{imported}restart/", {"at": 5000}).url
    assert play(client, again, "redo").text(".result h2") == "Finished"
    assert client.get(f"{again}record.json").json() == won_record
    assert not ann.results.exists()
    assert not Standing.objects.filter(user=ann).exists()


def test_a_record_is_on_offer_again_after_a_restart_and_never_counts(ann, imported):
    client = browser_of(ann)
    assert not play(client, imported, "redo redo undo draw undo").text(".offer")
    assert record_of(latest())["moves"][2:] == ["undo", "draw", "undo"]
    assert Record.parse(record_of(latest())).replay().position == REFEREE.load(latest()).position
    again = client.post(f"{imported}restart/").url
    assert look(client, again).text(".offer")
    play(client, again, "AH>F", auto_play="on")
    assert REFEREE.load(latest()).is_won
    assert store.replay_log(REFEREE, latest()) == REFEREE.load(latest())
    assert not ann.results.exists()


def test_playing_on_keeps_the_assisted_mark_and_the_time(ann, wait):
    client, game = browser_of(ann), make_moves(ann, easy_game(ann), "AS>F draw")
    store.mark_assisted(game)
    wait(minutes=5)
    moving.give_up(ann, game)
    wait(hours=1)
    url = path_of(press(client, client.get(f"{game.get_absolute_url()}review/?at=1"), "Play on"))
    board = look(client, url)
    assert (board.text(".time dd"), board.cards(".foundation")) == ("5:00", ["AS"])
    assert latest().assisted
    wait(minutes=1)
    play(client, url, "AH>F", auto_play="on")
    result = latest().results.get()
    assert (result.won, result.assisted, result.duration) == (True, True, timedelta(minutes=6))
    assert Record.parse(record_of(latest())).replay() == REFEREE.load(latest())


def test_a_deal_imported_with_no_moves_counts_for_nothing(ann):
    client, deal = browser_of(ann), json.dumps(Record(RULES, EASY_PACK).to_json())
    url = client.post("/klondike/import/", {"deal": deal}).url
    assert play(client, url, "AS>F", auto_play="on").text(".result h2") == "Finished"
    assert not ann.results.exists()


def test_a_past_daily_leaves_a_result_even_just_after_an_import_of_its_cards(ann):
    day = daily.today() - timedelta(days=1)
    Daily.objects.create(day=day, preset="relaxed-1", pack=easy_game(ann).opening["pack"])
    dealing.deal_record(ann, Record(RULES, EASY_PACK))
    make_moves(ann, daily.play(ann, day, "relaxed-1"), "AS>F", auto_play=True)
    assert list(ann.results.values_list("won", "ranked")) == [(True, False)]


def test_playing_on_from_a_won_game_leaves_no_result_however_often(ann):
    client, url = browser_of(ann), won_game(ann).get_absolute_url()
    for _ in range(2):
        url = client.post(f"{url}restart/", {"at": 5000}).url
        assert "not in your statistics" in look(client, url).text("#standing")
        moving.finish(ann, latest(), 0)
        assert look(client, url).text(".result h2") == "Finished"
        assert client.post(f"{url}challenge/").status_code == 403
    assert ann.results.count() == 1


def test_a_lost_game_can_be_played_on_to_one_win_only(ann):
    lost = make_moves(ann, easy_game(ann), "AS>F")
    for _ in range(2):
        make_moves(ann, dealing.restart(ann, lost, 1), "AH>F", auto_play=True)
    assert list(ann.results.order_by("pk").values_list("won", flat=True)) == [False, True]


def test_games_played_on_side_by_side_give_one_win_between_them(ann):
    lost = make_moves(ann, easy_game(ann), "AS>F draw draw")
    games = [dealing.restart(ann, lost, moves) for moves in (1, 2, 3)]
    for game in games:
        make_moves(ann, game, "AH>F", auto_play=True)
    assert list(ann.results.order_by("pk").values_list("won", flat=True)) == [False, True]
    board = look(browser_of(ann), games[-1].get_absolute_url())
    assert board.text("#standing b") == "Already won: not in your statistics"


def test_a_plain_restart_begins_afresh(ann, wait):
    game = make_moves(ann, easy_game(ann), "AS>F")
    store.mark_assisted(game)
    wait(minutes=5)
    again = dealing.restart(ann, game)
    assert (again.assisted, again.elapsed) == (False, timedelta())


def test_a_long_game_is_imported_and_played_on_without_a_row_for_each_move(ann):
    game = dealing.deal_record(ann, Record(RULES, EASY_PACK, ROUND_THE_STOCK * 20))
    assert not Move.objects.exists()
    moving.play_record(ann, game, 0)
    assert store.replay_log(REFEREE, game) == REFEREE.load(game)
    again = dealing.restart(ann, game, 500)
    assert (REFEREE.load(again).moves, again.log.count()) == (500, 0)


def test_moves_that_were_carried_over_count_towards_the_longest_game(ann, monkeypatch):
    again = dealing.restart(ann, make_moves(ann, easy_game(ann), "draw draw"), 2)
    monkeypatch.setattr(moving, "MOST_MOVES", 2)
    with pytest.raises(store.Illegal, match="at most 2 moves"):
        make_moves(ann, again, "draw")


def test_playing_on_and_importing_are_charged_by_their_moves(ann, limit):
    limit("moves_at_once", 5)
    client, game = browser_of(ann), make_moves(ann, easy_game(ann), "draw draw draw")
    url, record = f"{game.get_absolute_url()}restart/", json.dumps(record_of(game))
    assert [client.post(url, {"at": 3}).status_code for _ in range(2)] == [302, 429]
    assert client.post("/klondike/import/", {"deal": record}).status_code == 429
    assert client.post(url).status_code == 302


def test_a_voided_game_says_so_and_counts_in_no_challenge(ann):
    client, game = browser_of(ann), won_game(ann)
    link, url = challenges.issue(ann, game).get_absolute_url(), game.get_absolute_url()
    set_void(game.pk, True)
    assert "Ranked" not in look(client, url).text("#standing, .result")
    assert look(client, url).text("#standing b") == "Voided by a moderator"
    assert page_of(client.get(link)).select_one(".outcome").text == "Voided by a moderator"
    assert client.post(f"{url}challenge/").status_code == 403
    set_void(game.pk, False)
    assert look(client, url).text("#standing b") == "Ranked"


def test_a_voided_daily_leaves_the_streak_and_the_calendar(ann):
    Daily.objects.create(day=daily.today(), preset="relaxed-1", pack=easy_game(ann).opening["pack"])
    client, game = browser_of(ann), daily.play(ann, daily.today(), "relaxed-1")
    make_moves(ann, game, "AS>F", auto_play=True)
    assert "Streak: 1 day" in text_of(client.get("/klondike/daily/"))
    set_void(game.pk, True)
    page = client.get("/klondike/daily/")
    assert "was voided" in text_of(page)
    assert "Streak" not in text_of(page)
    assert [day.text for day in page_of(page).select(".calendar a")] == ["10Voided"]
    assert not look(client, game.get_absolute_url()).text("#boast")
