"""Challenging a friend to the same deal."""

import pytest

from games.klondike.models import Challenge
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of, sign_up, text_of
from tests.games.boards import play
from tests.games.klondike.dealt import easy_game, won_game


@pytest.fixture
def game(ann):
    return won_game(ann, "classic-1")


@pytest.fixture
def link(ann, game):
    return browser_of(ann).post(f"{game.get_absolute_url()}challenge/").url


def entrants(client, link):
    panels = page_of(client.get(link)).select(".entrants section")
    return [(panel.h2.text, panel.p.text) for panel in panels]


def test_only_its_player_can_set_a_challenge_and_only_when_it_is_over(ann, bob, game):
    assert browser_of(bob).post(f"{game.get_absolute_url()}challenge/").status_code == 403
    assert browser_of(ann).post(f"{easy_game(ann).get_absolute_url()}challenge/").status_code == 403
    assert not Challenge.objects.exists()


def test_a_game_has_one_link_which_leads_to_none_of_its_cards(client, ann, game, link):
    assert browser_of(ann).post(f"{game.get_absolute_url()}challenge/").url == link
    page = client.get(link)
    assert "ann challenges you" in text_of(page)
    assert game.public_id not in page.text
    assert Game.objects.count() == 1


def test_a_friend_gets_the_same_deal_once_and_unranked(bob, game, link):
    client = browser_of(bob)
    assert client.post(link).url == client.post(link).url
    answer = Game.objects.get(ended_at=None)
    assert (answer.opening, answer.rules) == (game.opening, game.rules)
    assert answer.unranked == Unranked.SEEN_DEAL


def test_both_results_are_shown_side_by_side(client, ann, link):
    url = client.post(link).url
    assert entrants(browser_of(ann), link) == [("You", "Won"), ("Guest", "Still playing.")]
    play(client, url, "AH>F undo", agree="on")
    result = play(client, url, "AS>F", auto_play="on")
    assert result.form.find("a", string="Compare results")["href"] == link
    sign_up(client, "eve")
    assert entrants(client, link) == [("ann", "Won"), ("You", "Won, assisted")]
    assert entrants(browser_of(ann), link)[1] == ("eve", "Won, assisted")


def test_a_challenge_outlives_its_challengers_account(client, ann, link):
    ann.delete()
    assert "Someone challenges you" in text_of(client.get(link))
