"""What cannot be undone asks first, and says what it did."""

from functools import partial

import pytest

from accounts.models import User
from games.klondike.contests import challenges
from games.klondike.play import dealing
from games.models import Game, Result
from tests.accounts.visitors import browser_of, log_in, page_of, text_of
from tests.games.boards import HTMX, play
from tests.games.klondike.dealt import easy_game, make_moves, won_game
from tests.games.klondike.forms import path_of, press
from tests.games.racing import race

pytestmark = pytest.mark.usefixtures("db", "wait")


def is_open(game):
    return not Game.objects.get(pk=game.pk).is_over


def ranked_game(player):
    return make_moves(player, easy_game(player), "AS>F")


@pytest.fixture
def answer(ann, bob):
    return challenges.accept(ann, challenges.issue(bob, won_game(bob)))


@pytest.mark.parametrize(
    ("page", "label"),
    [
        ("{old}", "New deal"),
        ("{old}review/", "New deal"),
        ("/", "Play"),
        ("/klondike/", "Draw 1, unlimited passes"),
        ("/klondike/rules/", "Deal a game"),
    ],
)
def test_a_deal_that_would_forfeit_another_game_asks_and_then_tells(ann, page, label):
    client, old = browser_of(ann), won_game(ann).get_absolute_url()
    game = ranked_game(ann)
    shown = client.get(page.format(old=old))
    if page == "/":
        shown.content = str(page_of(shown).select_one("[action='/klondike/new/']")).encode()
    question = press(client, shown, label)
    assert "Give up your ranked game?" in text_of(question)
    assert page_of(question).select_one("#question a")["href"] == game.get_absolute_url()
    assert (is_open(game), Game.objects.count()) == (True, 2)

    dealt = press(client, question, "Give up and deal")
    assert "(Draw 1, unlimited passes), so it counts as a loss" in text_of(dealt)
    assert path_of(dealt) == Game.objects.get(ended_at=None).get_absolute_url()
    assert path_of(press(client, question, "Give up and deal")) == path_of(dealt)


def test_a_question_left_open_cannot_cost_a_later_game(ann):
    client, _ = browser_of(ann), ranked_game(ann)
    question = press(client, client.get("/klondike/"), "Draw 1, unlimited passes")
    later = ranked_game(ann)
    assert "Give up your ranked game?" in text_of(press(client, question, "Give up and deal"))
    assert is_open(later)


@pytest.mark.parametrize("label", ["New deal", "Restart this deal"])
def test_the_game_in_view_is_given_up_by_its_own_sheet_which_says_so(ann, label):
    client, game = browser_of(ann), ranked_game(ann)
    dealt = press(client, client.get(game.get_absolute_url()), label)
    assert text_of(dealt).count("so it counts as a loss") == 1
    assert not is_open(game)


def test_a_script_is_asked_nothing(ann):
    game = ranked_game(ann)
    url = browser_of(ann).post("/klondike/new/", {"rules": "relaxed-1"}).url
    assert url == Game.objects.get(ended_at=None).get_absolute_url() != game.get_absolute_url()


@pytest.mark.parametrize(
    ("path", "sent"),
    [
        ("new/", {"rules": "relaxed-1", "deal": "random", "ask": "on"}),
        ("import/", {"rules": "relaxed-1", "deal": "24680"}),
    ],
)
def test_a_double_tap_deals_once_and_loses_nothing(transactional_db, ann, path, sent):
    taps = [partial(browser_of(ann).post, f"/klondike/{path}", sent) for _ in range(2)]
    first, second = race(*taps)
    assert first.url == second.url == taps[0]().url == Game.objects.get().get_absolute_url()
    assert not Result.objects.exists()


def test_a_double_tap_answers_a_challenge_once_and_gives_up_once(transactional_db, ann, bob):
    link = challenges.issue(bob, won_game(bob)).get_absolute_url()
    first, second = race(*[partial(browser_of(ann).post, link) for _ in range(2)])
    ends = race(*[partial(browser_of(ann).post, f"{first.url}give-up/") for _ in range(2)])
    assert {second.url, *(end.url for end in ends)} == {first.url}
    assert (ann.seats.count(), ann.results.count()) == (1, 1)


def test_a_double_tap_on_an_earlier_daily_deals_once(ann, bob, wait):
    browser_of(bob).post("/klondike/daily/play/", {"rules": "relaxed-1"})
    wait(days=1)
    client, sent = browser_of(ann), {"rules": "relaxed-1", "day": "2027-03-10"}
    assert len({client.post("/klondike/daily/play/", sent).url for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("page", "label"),
    [("/", "Daily: "), ("/klondike/", "Daily: "), ("/klondike/daily/", "10Play")],
)
def test_a_visitor_is_warned_before_seeing_the_daily_and_can_log_in(client, ann, page, label):
    question = press(client, client.get(page), label)
    assert "playing as a guest uses it up" in text_of(question)
    assert page_of(question).select("#question a[href='/accounts/login/?next=/klondike/daily/']")
    assert not Game.objects.exists()
    assert not User.objects.filter(is_guest=True).exists()
    log_in(client, "ann")
    press(client, client.get(page), label)
    assert Game.objects.values_list("category", "unranked").get() == ("daily", "")


def test_a_guest_who_agrees_plays_the_daily_and_resumes_it_unasked(client):
    question = press(client, client.get("/klondike/daily/"), "Daily: ")
    url = path_of(press(client, question, "Play as a guest"))
    assert url == Game.objects.get().get_absolute_url()
    assert page_of(client.get("/klondike/daily/")).select_one(".rows a")["href"] == url
    assert client.post("/klondike/daily/play/", {"rules": "relaxed-1", "ask": "on"}).url == url


@pytest.mark.parametrize("label", ["Restart this deal", "New deal"])
def test_leaving_a_challenge_asks_and_then_tells(ann, answer, label):
    client = browser_of(ann)
    question = press(client, client.get(answer.get_absolute_url()), label)
    assert ("Give up the challenge?" in text_of(question), is_open(answer)) == (True, True)
    assert "You left your game in the challenge" in text_of(press(client, question, "Give up and"))
    assert not is_open(answer)


def test_a_deal_that_costs_two_games_asks_about_each(ann, answer):
    client, game = browser_of(ann), ranked_game(ann)
    question = press(client, client.get(answer.get_absolute_url()), "New deal")
    question = press(client, question, "Give up and deal")
    assert is_open(answer)
    assert is_open(game)
    press(client, question, "Give up and deal")
    assert not is_open(answer)
    assert not is_open(game)


def test_an_undo_or_a_hint_that_would_spoil_a_challenge_asks(ann, answer):
    client, url = browser_of(ann), answer.get_absolute_url()
    play(client, url, "AH>F")
    assert play(client, url, "undo", 409).refusal_kind == "Unconfirmed"
    warning = "the challenge will show that you had help."
    undo = client.post(url, {"version": 1, "move": "undo"})
    assert warning in page_of(undo).select_one("dialog[open]").text
    for headers in ({}, HTMX):
        hint = client.get(f"{url}advice/", headers=headers)
        assert warning in page_of(hint).select_one("#advice").text
    assert not dealing.open_games(ann).get().assisted
