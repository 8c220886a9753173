from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone

from accounts import hooks
from accounts.refusals import Refused
from cardsite import wiring
from games import clock, store
from games.allfours.models import Match, Table
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import concede_entry
from games.allfours.table import closing, matches
from games.allfours.table.occasion import Occasion
from games.events.models import Deadline, Event, Format, Outcome, Seeding, Status, TieTable
from games.events.running import advancing, deadlines
from games.events.running.locking import look_soon
from games.events.running.matches import ties
from games.events.running.results import result_of
from games.leaderboard.models import Rating
from tests.events.making import (
    enter,
    make_event,
    open_ties,
    played_out,
    players_of,
    run_out_the_grace,
    say_ready,
    settle,
    start,
    started,
    table_of,
    win_game,
)
from tests.games.allfours.tables import reread, wander_off

pytestmark = pytest.mark.django_db


def places(event):
    return dict(event.entries.values_list("number", "place"))


def outcome_of(tie):
    tie.refresh_from_db()
    result = result_of(tie)
    return result.winner, result.bullseyes, result.how


def walk_over(event, side=0):
    for tie in open_ties(event):
        say_ready(table_of(tie), [side])
    return run_out_the_grace(event)


@pytest.fixture
def told(monkeypatch):
    heard = {}
    monkeypatch.setattr(hooks, "notified", [lambda user, notice: heard.update({user: notice})])
    return heard


def test_a_knockout_runs_to_its_end():
    event = started(3)
    [tie] = open_ties(event)
    seated = [chair.user for chair in table_of(tie).chairs.all()]
    assert (seated[::2], seated[1::2]) == (players_of(tie.home), players_of(tie.away))
    played_out(event)
    assert (event.outcome, places(event)) == (Outcome.FINISHED, {1: 1, 2: 2, 3: 3})
    assert [tie.how for tie in event.ties.all()] == ["bye", "played", "played"]
    assert not event.deadlines.exists()


def test_the_clock_alone_hears_of_each_game_and_calls_the_next_match():
    def tick():
        while event.deadlines.filter(due_at__lte=timezone.now()).exists():
            clock.tick(wiring.DUE, wiring.WATCHES)
        event.refresh_from_db()
        return open_ties(event)[0]

    event = started(3, players=2, best_of=3)
    table, before = table_of(tick()), event.revision
    say_ready(table, [0])
    tick()
    assert event.revision > before
    win_game(table)
    assert tick().home_bullseyes == 1
    win_game(table)
    assert tick().round == 2


def test_advancing_again_changes_nothing():
    event = started(4, players=2)
    before = event.revision, Match.objects.count(), Deadline.objects.get().due_at
    settle(event)
    assert (event.revision, Match.objects.count(), Deadline.objects.get().due_at) == before


def test_a_step_that_is_cut_short_is_taken_again_once():
    event = started(4, players=2)
    for tie in open_ties(event):
        win_game(table_of(tie))
    with mock.patch.object(advancing, "show", side_effect=SystemExit), pytest.raises(SystemExit):
        advancing.advance(event)
    assert not event.ties.exclude(how="").exists()
    [final] = open_ties(settle(event))
    assert (final.round, Match.objects.count()) == (2, 3)


def test_a_tick_does_a_little_and_leaves_the_rest_due(monkeypatch):
    monkeypatch.setattr(advancing, "AT_A_TIME", 1)
    event = make_event(4, players=2, starts_at=timezone.now())
    event.entries.update(is_checked_in=True)
    for called in (0, 1, 2):
        advancing.advance(event, seconds=0)
        assert len(open_ties(event)) == called
        assert event.deadlines.get().due_at <= timezone.now()


def test_one_broken_event_holds_up_no_other():
    broken, sound = (make_event(2, players=2, starts_at=timezone.now()) for _ in range(2))
    for event in (broken, sound):
        event.entries.update(is_checked_in=True)
        look_soon(event.pk)
    Event.objects.filter(pk=broken.pk).update(table_choices={})
    while clock.tick(wiring.DUE, wiring.WATCHES) <= timezone.now():
        pass
    assert len(open_ties(sound)) == 1
    assert broken.deadlines.get().due_at > timezone.now()


def test_one_broken_table_holds_up_no_other():
    event = started(4, players=2)
    broken, sound = open_ties(event)
    say_ready(table_of(sound), [0])
    go_on = ties.go_on
    with mock.patch.object(ties, "go_on", lambda tie: 1 / (tie != broken) and go_on(tie)):
        run_out_the_grace(event)
    assert open_ties(event) == [broken]
    assert event.deadlines.exists()


def test_events_cost_a_tick_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        assert deadlines.advance_those_due() is None


def test_a_timed_start_takes_those_who_checked_in_and_pairs_the_lone(
    told, django_capture_on_commit_callbacks
):
    event = make_event(starts_at=timezone.now())
    pair, absent = enter(event, is_checked_in=True), enter(event)
    inviting = enter(event, is_checked_in=True)
    inviting.entrants.filter(position=1).update(has_accepted=False)
    first, second, odd = (players_of(enter(event, size=1, is_checked_in=True)) for _ in range(3))
    with django_capture_on_commit_callbacks(execute=True):
        settle(event)
    drawn = [set(players_of(entry)) for entry in event.entries.filter(is_drawn=True)]
    assert drawn == [set(players_of(pair)), {*first, *second}]
    assert "did not check in" in told[players_of(absent)[1].pk]["text"]
    assert "short of a player" in told[players_of(inviting)[0].pk]["text"]
    assert "your partner" in told[odd[0].pk]["text"]


def test_entrants_are_told_when_check_in_opens(told, django_capture_on_commit_callbacks):
    event = settle(make_event(1, players=2, starts_at=timezone.now() + timedelta(hours=1)))
    opens_at = event.deadlines.get().due_at
    assert opens_at == event.starts_at - timedelta(minutes=30)
    with (
        mock.patch("django.utils.timezone.now", return_value=opens_at),
        django_capture_on_commit_callbacks(execute=True),
    ):
        settle(event)
    assert ["Check in" in notice["text"] for notice in told.values()] == [True]
    assert event.deadlines.get().due_at == event.starts_at


def test_a_start_that_passes_in_an_outage_leaves_time_to_check_in():
    missed = timezone.now() - timedelta(hours=1)
    late, complete = (make_event(2, players=2, starts_at=missed) for _ in range(2))
    complete.entries.update(is_checked_in=True)
    for catch_up in wiring.AFTER_A_GAP:
        catch_up()
    assert (settle(late).status, settle(complete).status) == (Status.ENTERING, Status.PLAYING)

    due_at = late.deadlines.get().due_at
    assert due_at == late.due_to_start_at > timezone.now() + timedelta(minutes=4)
    late.entries.update(is_checked_in=True)
    with mock.patch("django.utils.timezone.now", return_value=due_at):
        assert (settle(late).status, late.starts_at) == (Status.PLAYING, missed)


def test_a_start_needs_two_entries():
    with pytest.raises(Refused, match="at least two"):
        started(1)
    timed = settle(make_event(2, starts_at=timezone.now()))
    assert (timed.status, timed.outcome) == (Status.OVER, Outcome.TOO_FEW)


def test_seeding_by_rating():
    earlier = started(2, players=2, table_choices={"rules": {"players": 2}, "best_of": 1})
    Table.objects.update(rated=True)
    played_out(earlier)
    assert Rating.objects.count() == 2
    winner, loser = map(players_of, earlier.entries.all())
    event = make_event(players=2, seeding=Seeding.RATING)
    for users in (loser, None, winner):
        enter(event, users)
    assert [entry.seed for entry in start(event).entries.all()] == [3, 2, 1]


def test_no_shows_leave_no_hole():
    event = started(4, best_of=3)
    first, second = open_ties(event)
    say_ready(table_of(first), [1])
    # Half a side is not ready.
    table_of(second).chairs.filter(number=0).update(is_ready=True)
    run_out_the_grace(event)
    assert outcome_of(first) == (4, (0, 2), "walkover")
    assert outcome_of(second) == (None, (0, 0), "walkover")
    assert outcome_of(event.ties.last()) == (4, (0, 0), "bye")
    assert places(event) == {4: 1, 1: 3, 2: 3, 3: 3}


def test_a_last_ready_that_beats_the_clock_is_dealt():
    event = started(2, players=2)
    say_ready(table_of(*open_ties(event)))
    assert open_ties(run_out_the_grace(event))
    assert TieTable.objects.get().grace_ends_at is None


@pytest.mark.parametrize(("gone", "winner"), [([0], 2), ([0, 1], None)])
def test_the_grace_runs_again_between_games(gone, winner):
    event = started(2, players=2, best_of=3)
    [tie] = open_ties(event)
    TieTable.objects.update(grace_ends_at=timezone.now())
    table = win_game(table_of(tie), 0)
    for seat in gone:
        wander_off(table.game.seating[seat].user, table)
    matches.start_next_game(table.game)
    [tie] = open_ties(settle(event))
    assert (tie.home_bullseyes, tie.away_bullseyes) == (1, 0)
    assert Occasion.of(reread(table)).ready_by == TieTable.objects.get().grace_ends_at
    run_out_the_grace(event)
    assert outcome_of(tie)[::2] == (winner, "walkover")


def test_an_outage_costs_nobody_a_walkover():
    event = started(2, players=2)
    TieTable.objects.update(grace_ends_at=timezone.now())
    for catch_up in wiring.AFTER_A_GAP:
        catch_up()
    assert open_ties(settle(event))
    assert TieTable.objects.get().grace_ends_at > timezone.now() + timedelta(seconds=170)


def test_a_closed_table_is_opened_again_with_its_score():
    event = started(2, players=2, best_of=3)
    [tie] = open_ties(event)
    closing.close(win_game(table_of(tie), 1))
    settle(event)
    assert table_of(tie).closed_at is None
    win_game(table_of(tie), 1)
    settle(event)
    assert outcome_of(tie) == (2, (0, 2), "played")


def test_a_deleted_table_is_played_again():
    event = started(2, players=2)
    Table.objects.all().delete()
    assert places(played_out(event)) == {1: 1, 2: 2}


def test_a_side_that_concedes_loses_the_match():
    event = started(2, players=2, best_of=5)
    [tie] = open_ties(event)
    game = say_ready(table_of(tie)).game
    store.play(REFEREE, game, game.version, concede_entry(0))
    settle(event)
    assert outcome_of(tie) == (2, (0, 3), "played")


def test_a_pause_holds_back_only_what_is_not_yet_called():
    event = started(3, players=2)
    Event.objects.update(is_paused=True)
    assert not open_ties(walk_over(event))
    Event.objects.update(is_paused=False)
    assert len(open_ties(settle(event))) == 1


def test_groups_lead_to_a_knockout_and_nobody_is_wanted_twice():
    event = started(5, Format.ROUND_ROBIN, players=2, groups=3, go_through=1)
    assert event.groups == 2
    while now_on := open_ties(event):
        sides = [side for tie in now_on for side in (tie.home_id, tie.away_id)]
        assert len(set(sides)) == len(sides)
        for tie in now_on:
            say_ready(table_of(tie), [int(tie.away.seed < tie.home.seed)])
        run_out_the_grace(event)
    assert places(event) == {1: 1, 2: 2, 4: 3, 3: 3, 5: 5}


def test_a_league_keeps_its_hour_when_the_clocks_change():
    first = datetime(2099, 3, 25, 19, tzinfo=UTC)
    league = {"starts_at": first, "days_between_rounds": 7, "time_zone": "Europe/London"}
    event = walk_over(started(3, Format.ROUND_ROBIN, players=2, **league))
    second = datetime(2099, 4, 1, 18, tzinfo=UTC)
    assert (open_ties(event), event.deadlines.get().due_at) == ([], second)
    with mock.patch("django.utils.timezone.now", return_value=second):
        assert [tie.round for tie in open_ties(settle(event))] == [2]


def test_a_level_fixture_in_a_knockout_goes_to_a_deciding_game():
    event = started(2, players=2, team_tables=2, team_games=1)
    [tie] = open_ties(event)
    win_game(table_of(tie, 0), 0)
    say_ready(table_of(tie, 1), [1])
    run_out_the_grace(event)
    assert [(place.number, place.is_done) for place in tie.tables.all()] == [
        (0, True),
        (0, False),
        (1, True),
    ]
    win_game(table_of(tie, 0), 1)
    settle(event)
    assert outcome_of(tie) == (2, (1, 2), "played")


def test_a_level_fixture_in_a_group_is_a_draw():
    event = started(2, Format.ROUND_ROBIN, players=2, team_tables=2, team_games=2)
    [tie] = open_ties(event)
    for side in (0, 1):
        win_game(table_of(tie, 0), side)
        say_ready(table_of(tie, 1), [side])
        win_game(table_of(tie, 1), side)
    settle(event)
    assert outcome_of(tie) == (None, (2, 2), "played")


def test_a_race_stops_unfinished_games():
    event = started(2, team_tables=2, team_target=2)
    [tie] = open_ties(event)
    slow = say_ready(table_of(tie, 1))
    assert [seat.user for seat in slow.game.seating[1::2]] == players_of(tie.away)[2:]
    for _ in range(2):
        win_game(table_of(tie, 0), 1)
    settle(event)
    assert outcome_of(tie) == (2, (0, 2), "played")
    assert not Table.objects.filter(closed_at=None).exists()
    assert not slow.game.results.exists()
