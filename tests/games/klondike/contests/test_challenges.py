"""Challenging a friend to the same deal."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts import friends, hooks
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import challenges, daily
from games.klondike.models import Challenge
from games.klondike.play import dealing, moving
from games.klondike.play.referee import pack_of, rules_of
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, log_in, page_of, sign_up, text_of
from tests.games.boards import play
from tests.games.klondike.dealt import easy_game, make_moves, won_game


@pytest.fixture
def game(ann):
    return won_game(ann, "classic-1")


@pytest.fixture
def link(ann, game):
    return browser_of(ann).post(f"{game.get_absolute_url()}challenge/").url


def entrants(client, link):
    rows = page_of(client.get(link)).select(".entrants li")
    return [(row.strong.text, row.select_one(".outcome").text) for row in rows]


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
    assert entrants(browser_of(ann), link) == [("You", "Won"), ("Guest", "Still playing")]
    play(client, url, "AH>F undo", agree="on")
    result = play(client, url, "AS>F", auto_play="on")
    assert result.form.find("a", string="Compare results")["href"] == link
    sign_up(client, "eve")
    assert entrants(client, link) == [("ann", "Won"), ("You", "Won with help")]
    assert entrants(browser_of(ann), link)[1] == ("eve", "Won with help")


def test_a_challenge_says_whether_its_challenger_had_practised(client, bob, wait):
    def says_so(game):
        moving.give_up(bob, game)
        page = client.get(challenges.issue(bob, game).get_absolute_url())
        Challenge.objects.all().delete()
        return "had played this deal before" in text_of(page)

    day = daily.daily_for(daily.today(), "relaxed-1").day
    wait(days=1)
    for first in (dealing.deal(bob, PRESETS["relaxed-1"]), daily.play(bob, day, "relaxed-1")):
        assert not says_so(first)
        assert says_so(dealing.restart(bob, first))


def test_a_challenge_outlives_its_challengers_account(client, ann, link):
    ann.delete()
    assert "Someone challenges you" in text_of(client.get(link))


def answer(player, link, wins=True):
    game = challenges.accept(player, Challenge.objects.get(public_id=link.split("/")[3]))
    if wins:
        return make_moves(player, game, "AS>F", auto_play=True)
    moving.give_up(player, game)
    return game


def news_for(player):
    return [each["href"] for each in page_of(browser_of(player).get("/")).select(".news")]


def test_passing_it_on_or_trying_again_keeps_one_page(ann, bob, cal, game, link):
    passed_on = browser_of(bob).post(f"{answer(bob, link, False).get_absolute_url()}challenge/").url
    again = make_moves(ann, dealing.restart(ann, game), "AS>F", auto_play=True)
    assert passed_on == link == challenges.issue(ann, again).get_absolute_url()
    answer(cal, passed_on)
    found = entrants(browser_of(None), link)
    assert (sorted(found[:2]), found[2:]) == ([("ann", "Won"), ("cal", "Won")], [("bob", "Lost")])


def test_a_stored_chain_of_challenges_leads_to_its_first(four, game, link):
    _ann, *others = four
    chain = [Challenge.objects.get()]
    for player in others:
        theirs = dealing.deal(player, rules_of(game), pack_of(game))
        chain[-1].answers.add(theirs)
        moving.give_up(player, theirs)
        chain.append(Challenge.objects.create(game=theirs))
    migration = import_module("games.klondike.migrations.0004_gather_passed_on_challenges")
    migration.gather(apps, SimpleNamespace(connection=connection))
    client = browser_of(others[-1])
    assert {client.get(each.get_absolute_url()).url for each in chain[1:]} == {link}
    assert len(entrants(client, link)) == 4
    assert client.post(chain[1].get_absolute_url()).url == theirs.get_absolute_url()
    assert list(challenges.joined_by(others[-1])) == chain[:1]


def test_a_second_try_made_as_a_guest_is_not_shown(client, ann, bob, link):
    answer(bob, link, wins=False)
    url = client.post(link).url
    play(client, url, "AS>F", auto_play="on")
    log_in(client, "bob")
    assert entrants(browser_of(None), link) == [("ann", "Won"), ("bob", "Lost")]


@pytest.mark.parametrize("page", ["/", "/klondike/challenges/"])
def test_it_is_listed_for_both_players_and_nobody_else(ann, bob, cal, link, page):
    answer(bob, link, wins=False)

    def rows(player):
        found = page_of(browser_of(player).get(page)).select(f".rows a[href='{link}']")
        return [(row.strong.text, row.select_one(".pill").text) for row in found]

    assert rows(ann) == [("With bob", "You lead")]
    assert rows(bob) == [("With ann", "Place 2")]
    assert rows(cal) == []


def test_an_answer_is_told_at_once_and_on_the_home_page_until_it_is_seen(
    ann, bob, link, monkeypatch, django_capture_on_commit_callbacks
):
    told = []
    monkeypatch.setattr(hooks, "notified", [lambda user, said: told.append((user, said["url"]))])
    with django_capture_on_commit_callbacks(execute=True):
        answer(bob, link)
    assert told == [(ann.pk, link)]
    assert (news_for(ann), news_for(bob)) == ([link], [])
    browser_of(ann).get(link)
    assert news_for(ann) == []


def test_someone_who_is_blocked_sets_off_no_notice(ann, bob, link):
    friends.block(ann, bob)
    answer(bob, link)
    assert news_for(ann) == []


def test_a_reader_past_those_who_are_shown_is_given_no_false_place(four, link, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_SHOWN", 1)
    _ann, bob, cal, dee = four
    for player in (bob, cal, dee):
        answer(player, link, wins=player != dee)
    tokens = page_of(browser_of(dee).get(link)).select("li .token")
    assert len(tokens) == 3
    assert tokens[-1].text.strip() == ""
