"""A reserved table calls its players, waits for the absent, and is ended from outside."""

import pytest

from accounts.deletion import delete_user
from games.allfours.models import Match, Ruling
from games.allfours.play import actions
from games.allfours.table import matches, reserved, seating
from games.allfours.table.occasion import Occasion
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from games.models import Result
from tests.accounts.visitors import browser_of, make_user
from tests.games.allfours.tables import (
    let_time_pass,
    reread,
    run_out_the_clock,
    set_score,
    stay_away,
    wander_off,
    won_by,
)


@pytest.fixture
def two(db):
    return [make_user("ann"), make_user("bob")]


def reserve(players, games=None, **choices):
    chosen = Choices(Rules(players=2), **choices)
    return seating.open_reserved_table(chosen, players, games, Occasion("The <Cup>", "/cup/"))


def dealt(players, *args, **choices):
    table = reserve(players, *args, **choices)
    for player in players:
        seating.say_ready(player, table)
    return reread(table)


def page(player, url):
    return browser_of(player).get(url).text


def test_every_page_calls_a_player_until_the_match_is_over(two):
    ann, bob = two
    table = reserve(two)
    assert "Your match is ready" not in page(ann, table.get_absolute_url())
    assert reserved.ready_sides(table) == set()
    for url in ("/", "/klondike/", "/allfours/summons/"):
        assert "Your match is ready" in (shown := page(ann, url))
        assert "The &lt;Cup&gt;" in shown
    seating.say_ready(ann, table)
    assert "about to start" in page(ann, "/klondike/")
    seating.say_ready(bob, table)
    assert "under way" in page(ann, "/klondike/")
    won_by(0, table)
    assert "Your match" not in page(ann, "/")


def test_a_set_number_of_games_waits_for_the_absent_and_may_end_level(two, monkeypatch):
    monkeypatch.setattr(reserved, "waiting", [(told := []).append])
    table = dealt(two, 2)
    assert "Game 1 of 2" in page(two[0], table.get_absolute_url())
    won_by(0, table)
    wander_off(two[1], table)
    run_out_the_clock()
    assert (told[-1].game, reserved.ready_sides(table)) == (None, {0})
    seating.say_ready(two[1], table)
    won_by(1, table)
    assert Match.objects.exclude(ended_at=None).get().winner is None
    assert "ends level" in page(two[0], table.get_absolute_url())


@pytest.mark.parametrize("clock", [0, 30])
def test_a_deserted_game_is_played_out(two, clock):
    table = dealt(two, clock=clock)
    set_score(table, 13, 13)
    for player in two:
        if clock:
            actions.leave(player, reread(table))
        stay_away(player, table)
    run_out_the_clock()
    let_time_pass()
    assert Match.objects.get().winner is not None


def test_a_match_ended_from_outside_counts_for_nothing_and_says_why(two, client):
    table = dealt(two, rated=True)
    reserved.end_match(table, 1, Ruling.AWARDED)
    reserved.end_match(table, 0, Ruling.WALKOVER)
    match = Match.objects.get()
    assert (match.winner, Result.objects.count()) == (1, 0)
    assert "You won the match!" in (shown := page(two[1], table.get_absolute_url()))
    assert "An organiser decided" in shown
    assert client.get(match.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    ("winners", "ending", "headline"),
    [
        ([1], (None, Ruling.STOPPED), "bob v ann, stopped at 1–0"),
        ([1], (0, Ruling.WALKOVER), "ann v bob, stopped at 0–1"),
        ([0, 1], None, "ann drew with bob, 1–1"),
        ([0, 0, 1], None, "ann beat bob, 2–1"),
    ],
)
def test_any_match_with_a_finished_game_has_a_page(two, client, winners, ending, headline):
    table = won_by(winners[0], dealt(two, max(2, len(winners))))
    for winner in winners[1:]:
        matches.start_next_game(table.game)
        table = won_by(winner, table)
    if ending:
        reserved.end_match(table, *ending)
    shown = client.get(table.match.get_absolute_url()).text
    assert headline in shown.replace("\u2068", "").replace("\u2069", "")


def test_a_substitute_takes_a_deleted_players_chair(two):
    table, eve = reserve(two), make_user("eve")
    seating.say_ready(two[0], table)
    delete_user(two[1])
    assert "A player is missing" in page(two[0], table.get_absolute_url())
    reserved.substitute(table, None, eve, side=1)
    assert "put in as a substitute" in page(eve, table.get_absolute_url())
    seating.say_ready(eve, table)
    assert reread(table).place_of(eve.pk) == 1
    assert reread(table).game
