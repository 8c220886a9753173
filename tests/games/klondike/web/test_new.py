"""Dealing, restarting, giving up and resuming."""

from dataclasses import asdict
from functools import partial

import pytest

from accounts.models import User
from games.engine.klondike.rules import PRESETS, Rules, parse_rules
from games.klondike.play import dealing
from games.models import Game, Result, Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import look, play
from tests.games.klondike.dealt import easy_game, make_moves, won_game
from tests.games.racing import race

pytestmark = pytest.mark.django_db


def new(client, rules="relaxed-1", **options):
    return client.post("/klondike/new/", {"rules": rules, **options})


@pytest.mark.parametrize("preset", PRESETS)
def test_a_visitor_is_dealt_any_preset_as_a_guest(client, preset):
    url = new(client, preset).url
    game = Game.objects.get()
    assert url == f"/klondike/{game.public_id}/"
    assert (game.preset, game.rules) == (preset, asdict(PRESETS[preset]))
    assert game.unranked == Unranked.GUEST
    assert len(look(client, url).cards()) == 7
    assert play(client, url, "draw").text(".stock .count") == str(24 - PRESETS[preset].draw)


def test_a_guest_is_made_once_and_each_deal_is_shuffled_afresh(client):
    new(client)
    new(client)
    first, second = Game.objects.all()
    assert first.opening != second.opening
    assert User.objects.get().is_guest


def test_custom_options_are_kept_and_unranked(ann):
    new(browser_of(ann), "custom", draw="3", passes="null")
    game = Game.objects.get()
    assert game.rules == {"draw": 3, "passes": None, "take_back": False}
    assert (game.preset, game.unranked) == ("", Unranked.OWN_RULES)


def test_a_game_keeps_its_rules_though_its_preset_changes(ann, monkeypatch):
    game = easy_game(ann, "relaxed-1")
    monkeypatch.setitem(PRESETS, "relaxed-1", Rules(draw=3, passes=None, take_back=True))
    assert play(browser_of(ann), game.get_absolute_url(), "draw").text(".stock .count") == "23"


def test_options_that_make_a_preset_are_ranked_as_it(ann):
    new(browser_of(ann), "custom", draw="1", passes="null", take_back="true")
    assert Game.objects.values_list("preset", "unranked").get() == ("relaxed-1", "")


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"rules": "spider"}, "Choose from classic-1"),
        ({"rules": "custom", "draw": "2"}, "The option draw cannot be"),
    ],
)
def test_unknown_rules_are_refused_and_make_no_guest(client, sent, why):
    response = new(client, **sent)
    assert response.status_code == 400
    assert why in text_of(response)
    assert not User.objects.exists()


def test_a_ranked_deal_makes_an_open_one_of_that_preset_a_loss(ann, bob):
    abandoned, _, _ = easy_game(ann), easy_game(ann, "classic-1"), easy_game(bob)
    new(browser_of(ann))
    assert Result.objects.values_list("game", "won", "ranked").get() == (abandoned.pk, False, True)


def test_racing_deals_leave_one_ranked_game_open(transactional_db, ann):
    race(partial(new, browser_of(ann)), partial(new, browser_of(ann)))
    assert Game.objects.filter(ended_at=None).count() == 1


def test_giving_up_is_a_loss_that_leaves_no_moves(ann):
    client, game = browser_of(ann), make_moves(ann, easy_game(ann), "AS>F")
    url = client.post(f"{game.get_absolute_url()}give-up/").url
    board = look(client, url)
    assert (board.text("h2"), board.moves) == ("No win this time", [])
    assert Result.objects.values_list("won", "score", "moves").get() == (False, 10, 1)


def test_a_restart_deals_the_same_cards_unranked(ann):
    game = make_moves(ann, easy_game(ann), "draw")
    url = browser_of(ann).post(f"{game.get_absolute_url()}restart/").url
    again = Game.objects.get(ended_at=None)
    assert url == again.get_absolute_url()
    assert (again.opening, again.version, again.unranked) == (game.opening, 0, Unranked.SEEN_DEAL)
    assert not game.results.get().won


def test_a_new_deal_keeps_the_rules_and_a_win(ann):
    game = won_game(ann, "classic-1")
    browser_of(ann).post(f"{game.get_absolute_url()}new/")
    again = Game.objects.get(ended_at=None)
    assert (again.preset, again.unranked) == ("classic-1", "")
    assert again.opening != game.opening
    assert Result.objects.get().won


@pytest.mark.parametrize("action", ["new/", "restart/"])
def test_a_double_click_deals_again_once(transactional_db, ann, action):
    url = easy_game(ann).get_absolute_url() + action
    first, second = race(partial(browser_of(ann).post, url), partial(browser_of(ann).post, url))
    assert first.url == second.url
    assert (Game.objects.count(), Result.objects.count()) == (2, 1)


def test_two_deals_at_once_leave_one_ranked_game_open(transactional_db, ann):
    race(*[partial(dealing.deal, ann, parse_rules("relaxed-1"))] * 2)
    assert (Game.objects.filter(ended_at=None).count(), Result.objects.count()) == (1, 1)


def test_an_old_game_deals_again_once_its_successor_has_been_played(ann):
    client, url = browser_of(ann), easy_game(ann).get_absolute_url()
    restarted = client.post(f"{url}restart/").url
    fresh = client.post(f"{url}new/").url
    play(client, fresh, "draw")
    assert len({restarted, fresh, client.post(f"{url}new/").url}) == 3


@pytest.mark.parametrize("action", ["give-up/", "restart/", "new/"])
def test_only_its_player_can_end_a_game(ann, bob, action):
    url = easy_game(ann).get_absolute_url() + action
    assert [browser_of(other).post(url).status_code for other in (bob, None)] == [403, 403]
    assert not Game.objects.get().is_over


@pytest.mark.parametrize("page", ["/", "/klondike/", "/history/"])
def test_an_open_game_is_offered_on_another_device(ann, bob, page):
    mine = easy_game(ann)
    easy_game(bob)
    links = page_of(browser_of(ann).get(page)).select(".resume a")
    assert [link["href"] for link in links] == [mine.get_absolute_url()]


def test_a_deal_past_the_rate_limit_gives_nothing_up(ann, limit):
    limit("new_game", 1)
    response = browser_of(ann).post(f"{easy_game(ann).get_absolute_url()}new/")
    assert response.status_code == 429
    assert "Try again in 60 seconds" in text_of(response)
    assert not Game.objects.get().is_over
