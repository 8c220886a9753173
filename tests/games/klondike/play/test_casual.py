"""Casual or ranked: one remembered switch."""

import pytest

from games.leaderboard.models import Standing
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import HTMX, look, play, post
from tests.games.klondike.dealt import EASY_PACK, easy_game, make_moves
from tests.games.klondike.forms import press

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def client(ann, monkeypatch):
    monkeypatch.setattr("games.klondike.play.dealing.shuffled_pack", lambda: EASY_PACK)
    return browser_of(ann)


def deal(client, **sent):
    answer = client.post("/klondike/new/", {"rules": "relaxed-1", "deal": "random"} | sent)
    return Game.objects.get(public_id=answer.url.split("/")[2])


def test_a_casual_game_asks_nothing_and_shows_no_warning(client):
    url = deal(client, ranked="off").get_absolute_url()
    assert play(client, url, "AH>F undo").version == 2
    advice = page_of(client.get(f"{url}advice/?ask=check", headers=HTMX)).select_one("#advice")
    assert advice["data-kind"] == "winnable"
    assert look(client, url).text("#standing b") == "Casual"
    assert not page_of(client.get(url)).select("#new-game > p")

    again = press(client, client.get(url), "Restart this deal")
    assert page_of(again).select_one("#standing b").text == "Casual"
    assert not page_of(again).select("#toasts p")


def test_a_casual_win_is_the_players_own_and_on_no_board(client, ann):
    game = make_moves(ann, deal(client, ranked="off"), "AS>F", auto_play=True)
    assert (game.due_at, ann.results.values_list("won", "ranked").get()) == (None, (True, False))
    assert "ann" not in page_of(browser_of(None).get("/leaderboard/klondike/")).main.text.split()
    assert Standing.objects.filter(user=ann).exists()


def test_the_sites_forms_remember_the_switch_and_a_silent_script_is_ranked(client):
    deal(client, ranked="off")
    assert page_of(client.get("/klondike/")).select_one("[name=ranked][checked]")["value"] == "off"
    assert deal(client, ask="on", rules="classic-1").unranked == Unranked.CASUAL
    assert deal(client, rules="classic-3").unranked == ""
    assert deal(client, ask="on", rules="relaxed-3").unranked == Unranked.CASUAL
    assert deal(client, ask="on", ranked="on").unranked == ""
    assert page_of(client.get("/klondike/")).select_one("[name=ranked][checked]")["value"] == "on"


def test_a_casual_deal_leaves_an_open_ranked_game_alone(client, ann):
    ranked = easy_game(ann)
    assert deal(client, ask="on", ranked="off") != ranked
    assert not Game.objects.exclude(ended_at=None).exists()


def test_one_tap_on_the_result_deals_another_casual_game(client, ann):
    won = make_moves(ann, deal(client, ranked="off"), "AS>F", auto_play=True)
    page = page_of(press(client, client.get(won.get_absolute_url()), "New deal"))
    assert (page.select(".result"), page.select_one("#standing b").text) == ([], "Casual")


def test_the_undo_question_offers_the_switch_but_no_way_out_of_this_game(client, ann):
    game = make_moves(ann, easy_game(ann), "AH>F")
    url = game.get_absolute_url()
    post(client, url, 409, version=1, move="undo")
    press(client, client.get(url), "switch to casual")
    game.refresh_from_db()
    assert (game.version, game.unranked, game.assisted) == (2, "", True)
    assert deal(client, ask="on").unranked == Unranked.CASUAL


def test_a_guest_plays_casually_and_sees_no_switch(client):
    guest = browser_of(None)
    url = deal(guest, ranked="on").get_absolute_url()
    assert play(guest, url, "AH>F undo").text("#standing b") == "Casual"
    assert not page_of(guest.get(url)).select("[name=ranked]")


def test_a_switch_that_cannot_be_read_deals_nothing(client):
    answer = client.post("/klondike/new/", {"rules": "relaxed-1", "ranked": "maybe"})
    assert (answer.status_code, Game.objects.count()) == (400, 0)
    assert "“ranked” must be one of on, off" in text_of(answer)
