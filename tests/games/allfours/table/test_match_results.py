"""A match's row, from its first deal to its outcome, and tables that are reserved for one."""

import pytest

from accounts.deletion import delete_user
from games import endings, store
from games.ai.allfours.bots import Level
from games.allfours.models import Match
from games.allfours.table import closing, match_results, reserved, seating
from games.allfours.table.options import Choices
from games.endings import How
from games.engine.allfours.rules import Rules
from tests.accounts.visitors import make_user
from tests.games.allfours.tables import (
    ask,
    played_out,
    reread,
    run_out_the_clock,
    seen_by,
    set_score,
    sitters,
    started_table,
    stay_away,
    wander_off,
    won_by,
)


@pytest.fixture
def heard(monkeypatch):
    hows = []
    monkeypatch.setitem(match_results.ENDINGS.listeners, "test", lambda e: hows.append(e.how))
    return hows


def win_in_turn(table, *teams):
    for team in teams:
        run_out_the_clock()
        table = won_by(team, table)
    return table


def test_a_match_has_its_sides_games_and_winner(four, heard):
    table = win_in_turn(started_table(four, best_of=3), 1, 0)
    assert (Match.objects.get().ended_at, heard) == (None, [])
    table = win_in_turn(table, 1)
    match = Match.objects.get()
    assert (match.table, match.best_of, match.winner, heard) == (table, 3, 1, [How.PLAYED])
    assert [seat.user for seat in match.seats.all()] == four
    assert [game.winner for game in match.games.all()] == [1, 0, 1]

    store.set_void(table.game_id, True)
    closing.close(table)
    assert (Match.objects.get().winner, heard) == (1, [How.PLAYED, How.VOIDED])


def test_a_rematch_is_another_match(four):
    table = won_by(0, started_table(four))
    for player in four:
        ask(player, table, rematch="swap")
    first, second = Match.objects.order_by("pk")
    assert (first.winner, second.ended_at, reread(table).match) == (0, None, second)
    assert second.seats.get(number=2).user != first.seats.get(number=2).user


@pytest.mark.parametrize("games", [(), (0,)])
def test_closing_a_table_abandons_its_match_in_a_game_or_between_two(four, heard, games):
    closing.close(win_in_turn(started_table(four, best_of=3), *games))
    match = Match.objects.get()
    assert match.ended_at
    assert (match.winner, heard) == (None, [How.ABANDONED])


def test_a_match_goes_on_rightly_though_its_listener_fails(four, monkeypatch):
    monkeypatch.setitem(endings.of_games.listeners, "match", lambda ending: 1 / 0)
    table = win_in_turn(started_table(four, best_of=3), 0, 0)
    assert table.game.due_at is None
    monkeypatch.undo()
    endings.of_games.tell_again()
    assert Match.objects.get().winner == 0


@pytest.mark.parametrize("people", [1, 2, 4])
def test_a_next_game_is_not_dealt_to_an_empty_room(four, people):
    table = won_by(0, started_table(four[:people], best_of=3))
    for player in four[:people]:
        stay_away(player, table)
    run_out_the_clock()
    assert (reread(table).game, reread(table).game.due_at) == (table.game, None)
    assert list(seating.open_tables(four[0])) == [table]

    for player in four[:people]:
        seen_by(player, table)
    run_out_the_clock()
    assert not reread(table).game.is_over


def test_a_reserved_table_has_no_host_and_is_dealt_when_its_players_are_ready(four):
    table = seating.open_reserved_table(Choices(Rules(), rated=True), four)
    assert "reserved" in ask(make_user("eve"), table, 409, sit=0).refusal
    assert "reserved" in ask(four[0], table, 409, free=0).refusal
    ask(four[0], table, 403, bots="on")
    for player in (*four[:3], four[0]):
        ask(player, table, do="ready")
    seen_by(four[3], table)
    assert (reread(table).game, reread(table).host) == (None, None)

    wander_off(four[0], table)
    ask(four[3], table, do="ready")
    table = won_by(1, table)
    assert (Match.objects.get().winner, table.game.unranked) == (1, "")
    assert "one match only" in ask(four[0], table, 409, rematch="same").refusal


def test_going_on_deals_in_nobody_who_has_not_agreed(four):
    ann, bob, cal, dee = four
    table = won_by(0, started_table(four))
    ask(ann, table, rematch="same")
    ask(bob, table, rematch="same")
    wander_off(dee, table)
    ask(ann, table, do="regroup")
    ask(make_user("eve"), table, sit=3)
    assert reread(table).game is None
    ask(cal, table, do="ready")
    assert reread(table).game


def test_a_reserved_table_waits_if_a_player_is_missing_for_the_next_game(four, heard):
    table = seating.open_reserved_table(Choices(Rules(), best_of=3, clock=0), four)
    for player in four:
        ask(player, table, do="ready")
    delete_user(four[3])
    set_score(table, 13, 13)
    table = played_out(table, four)
    run_out_the_clock()
    assert (reread(table).game, reread(table).closed_at, heard) == (None, None, [])
    assert (sorted(sitters(table)), reserved.ready_sides(table)) == ([0, 1, 2], {0})


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_match_outlives_a_host_who_stayed_on_alone_and_was_deleted(client, four, plays_on):
    host, *others = four
    table = won_by(1, started_table(four))
    for player in others:
        wander_off(player, table)
    ask(host, table, do="regroup")
    if plays_on:
        seating.seat_bots(host, table, dict.fromkeys(table.seats, Level.BEGINNER))
        assert reread(table).practice
    delete_user(host)
    assert client.get(Match.objects.get().get_absolute_url()).status_code == 200
    assert reread(table).closed_at
    assert client.get(table.get_absolute_url()).status_code == 200


def test_a_voiding_that_is_heard_late_is_passed_on_as_late(four, monkeypatch):
    table, told = won_by(0, started_table(four)), []
    monkeypatch.setitem(match_results.ENDINGS.listeners, "test", told.append)
    with monkeypatch.context() as broken:
        broken.setitem(endings.of_games.listeners, "match", lambda ending: 1 / 0)
        store.set_void(table.game_id, True)
    endings.of_games.tell_again()
    assert told == [(table.match_id, How.VOIDED, True)]
