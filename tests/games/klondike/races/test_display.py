import pytest
from django.test import Client

from games.klondike.play import moving
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.klondike.dealt import make_moves
from tests.games.klondike.races.racers import dealing, games_in, running, waiting, win

pytestmark = pytest.mark.usefixtures("wait")


def test_guests_are_numbered_once_there_are_two(ann):
    url = waiting(ann).get_absolute_url()
    for expected in (["ann", "Guest"], ["ann", "Guest 1", "Guest 2"]):
        page = page_of(Client().post(url, {"do": "join"}, follow=True))
        assert [name.text for name in page.select(".grid-of-racers bdi")] == expected


def test_the_winner_is_told_at_once_and_can_race_again_while_others_play_on(ann, bob):
    race = running(ann, bob)
    win(ann, games_in(race)[0])
    winner, url = browser_of(ann), race.get_absolute_url()
    page, rivals_page = page_of(winner.get(url)), page_of(browser_of(bob).get(url))
    assert (page.h1.text, rivals_page.h1.text) == ("You came first!", "The race is on")
    assert rivals_page.select_one(".track [data-news]").text == "ann came first."
    with dealing():
        next_race = winner.post(page.select_one("#race [formaction]")["formaction"], follow=True)
    assert "Looking for a rival" in text_of(next_race)


def test_the_places_say_how_far_each_got_and_a_replay_says_whose_it_is(ann, bob, wait):
    race = running(ann, bob)
    wait(seconds=12)
    make_moves(bob, games_in(race)[1], "AS>F AH>F")
    for player, game in zip((ann, bob), games_in(race), strict=True):
        moving.give_up(player, game)
    browser = browser_of(ann)
    first, second = page_of(browser.get(race.get_absolute_url())).select(".finishers li")
    assert "2 cards home in 0:12" in first.text
    assert "No cards home" in second.text
    for row, whose in ((first, "Played by bob"), (second, "Your game")):
        label = page_of(browser.get(row.a["href"])).select_one(".whose-replay")
        assert (label.strong.text, label.a["href"]) == (whose, race.get_absolute_url())
