"""The turn clock, bots that stand in, and tables that everyone has left."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import store
from games.allfours.models import Table
from games.allfours.play import actions
from games.allfours.play.referee import REFEREE, record_of
from games.allfours.table import closing, deadlines
from games.engine.allfours.moves import Call
from games.engine.records import replay
from games.models import Game, Result
from tests.accounts.visitors import browser_of
from tests.games.allfours.tables import (
    ask,
    let_time_pass,
    reread,
    run_out_the_clock,
    seen_by,
    set_score,
    started_table,
    state_of,
    waiting_table,
    won_by,
)
from tests.games.boards import play, post


@pytest.fixture
def table(four):
    return started_table(four, clock=30)


def attendance(table):
    return REFEREE.load(reread(table).game).attendance


def seconds_left(table):
    game = reread(table).game
    return round((game.due_at - game.moved_at).total_seconds())


def play_until_turn_of(seat, table, players):
    while (state := state_of(table)).turn != seat:
        if state.turn is None:
            run_out_the_clock()
        else:
            move = seen_by(players[state.turn], table).moves[0]
            play(browser_of(players[state.turn]), table.get_absolute_url(), move)


def age(table, **time):
    then = timezone.now() - timedelta(**time)
    Table.objects.filter(pk=table.pk).update(changed_at=then)
    Game.objects.filter(table=table).update(moved_at=then)


def test_everyone_sees_the_clock_of_the_player_whose_turn_it_is(four, table, settings):
    settings.PACE = 0
    play(browser_of(four[0]), table.get_absolute_url(), "beg")
    assert seconds_left(table) == 30
    due = str(int(reread(table).game.due_at.timestamp() * 1000))
    for player in (*four, None):
        assert seen_by(player, table).form.select_one('[data-seat="3"] .clock')["data-due"] == due


def test_one_person_with_three_bots_has_no_clock_and_is_never_closed(ann):
    table = started_table([ann], clock=30)
    assert table.game.due_at is None
    age(table, days=300)
    closing.close_idle_tables()
    assert seen_by(ann, table).moves == ["stand", "beg"]


def test_a_bot_plays_a_turn_that_runs_out_and_the_player_keeps_the_seat(table, experts):
    run_out_the_clock()
    assert store.log_of(table.game)[-1] == (0, "beg late")
    assert (attendance(table).gone, experts.thoughts) == (set(), 0)


def test_a_move_between_two_timeouts_starts_the_count_again(four, table):
    run_out_the_clock()
    play_until_turn_of(0, table, four)
    play(browser_of(four[0]), table.get_absolute_url(), seen_by(four[0], table).moves[0])
    play_until_turn_of(0, table, four)
    run_out_the_clock()
    assert attendance(table).gone == set()


def test_after_two_timeouts_a_bot_holds_the_seat_until_one_tap_takes_it_back(four, table):
    ann = four[0]
    for _ in range(2):
        play_until_turn_of(0, table, four)
        run_out_the_clock()
    assert "standing in" in seen_by(four[1], table).text('[data-seat="0"]')
    play_until_turn_of(0, table, four)
    board = seen_by(ann, table)
    assert (board.moves, board.values_of("do"), seconds_left(table)) == ([], ["return"], 1)
    sent = {"version": board.version, "move": board.cards(".hand")[0]}
    assert "Take it back" in post(browser_of(ann), table.get_absolute_url(), 409, **sent).refusal

    assert ask(ann, table, do="return").moves
    assert seconds_left(table) == 30
    assert store.replay_log(REFEREE, table.game) == REFEREE.load(reread(table).game)


def test_nobody_gains_time_by_leaving_and_coming_back(four, table):
    ask(four[2], table, do="leave")
    ask(four[2], table, do="return")
    assert abs(reread(table).game.due_at - table.game.due_at) < timedelta(seconds=1)
    ask(four[0], table, do="leave")
    assert store.log_of(table.game)[-2:] == [(None, "leave 0"), (0, "beg stand-in")]


def test_leaving_goes_through_whatever_was_played_meanwhile(four, table):
    actions.move(four[0], reread(table), 1, Call.BEG)
    actions.leave(four[1], table)
    assert attendance(table).gone == {1}


def test_only_a_player_can_leave(ann, bob, four):
    ask(four[2], started_table([ann, bob]), 403, do="leave")


def test_a_restart_gives_a_fresh_clock_and_a_newer_board(table):
    Game.objects.update(due_at=timezone.now() - timedelta(hours=1))
    deadlines.give_fresh_clocks()
    after = reread(table)
    assert after.game.due_at > timezone.now() + timedelta(seconds=15)
    assert (after.game.version, after.stamp) == (1, table.stamp + 1)


def test_a_table_that_everyone_leaves_stops_and_is_closed_with_no_result(four, table):
    let_time_pass()
    assert attendance(table).gone == {0, 1, 2, 3}
    assert "paused" in seen_by(four[0], table).text(".prompt")
    age(table, minutes=29)
    closing.close_idle_tables()
    assert reread(table).closed_at is None
    age(table, minutes=31)
    closing.close_idle_tables()
    assert ask(four[0], table, 409, do="return").refusal == "This table has closed."
    assert not Result.objects.exists()
    assert replay(record_of(reread(table).game))["status"] == "playing"


def test_one_who_comes_back_sets_a_stopped_table_going(four, table):
    let_time_pass()
    ask(four[1], table, do="return")
    assert reread(table).game.due_at


def test_waiting_and_untimed_tables_close_after_a_day(ann, bob):
    tables = [waiting_table(ann), started_table([ann, bob], clock=0)]
    for hours, is_closed in ((23, False), (25, True)):
        for table in tables:
            age(table, hours=hours)
        closing.close_idle_tables()
        assert [bool(reread(table).closed_at) for table in tables] == [is_closed] * 2


@pytest.mark.parametrize(
    ("score_on_leaving", "winners", "partner_wins", "is_spared"),
    [((5, 5), 1, False, True), ((4, 5), 1, False, False), ((4, 5), 0, True, False)],
)
def test_who_abandons_a_game_loses_it(
    four, table, score_on_leaving, winners, partner_wins, is_spared
):
    set_score(table, *score_on_leaving)
    ask(four[2], table, do="leave")
    won_by(winners, table)
    leaver, partner = Result.objects.get(seat=2), Result.objects.get(seat=0)
    assert (leaver.won, leaver.details["abandoned"], leaver.details["spared"]) == (
        False,
        True,
        False,
    )
    assert (partner.won, partner.details["spared"]) == (partner_wins, is_spared)
