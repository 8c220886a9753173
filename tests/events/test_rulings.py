from dataclasses import replace
from random import Random

import pytest

from accounts import sanctions
from accounts.deletion import delete_user
from accounts.models import Sanction, User
from accounts.refusals import Refused
from cardsite import wiring
from games import store
from games.allfours.models import Ruling, Table
from games.allfours.table.occasion import Occasion
from games.engine.competitions.knockout import Slot, bracket
from games.engine.competitions.results import How, walkover
from games.events.models import Event, Format, Outcome, Status
from games.events.running import rulings
from games.events.running.locking import changing
from games.events.running.matches import ties
from games.events.running.results import result_of, sides_of
from tests.accounts.visitors import browser_of
from tests.events.making import (
    make_event,
    open_ties,
    players_of,
    run_out_the_grace,
    say_ready,
    settle,
    start,
    started,
    table_of,
    win_game,
)
from tests.events.test_running import outcome_of, places, walk_over
from tests.games.allfours.tables import reread

pytestmark = pytest.mark.django_db


def rule(event, ruling, *args):
    with changing(event) as current:
        ruling(current, *args)
    return settle(event)


def reverse(event, tie):
    tie.refresh_from_db()
    was = result_of(tie)
    [loser] = set(was.sides) - {was.winner}
    now = replace(was, winner=loser, bullseyes=was.bullseyes[::-1], how=How.AWARDED)
    return rule(event, rulings.correct, tie, now)


def sides(tie):
    return tie.home.number, tie.away.number


@pytest.fixture
def ban(django_capture_on_commit_callbacks):
    owner = User.objects.create(username="owner", is_staff=True, is_superuser=True)

    def impose(player):
        with django_capture_on_commit_callbacks(execute=True):
            sanctions.impose(owner, player, sanctions.Kind.BAN, "Cheating")

    return impose


def test_an_award_stops_the_game():
    event = started(2, players=2, best_of=3)
    [tie] = open_ties(event)
    table = say_ready(table_of(tie))
    rule(event, rulings.award, tie, tie.away)
    assert outcome_of(tie) == (2, (0, 2), "awarded")
    assert (reread(table).match.ruling, reread(table).match.winner) == (Ruling.AWARDED, 1)


def test_more_grace_is_shown_at_the_table():
    event = started(2, players=2)
    [tie] = open_ties(event)
    before = event.deadlines.get().due_at
    after = rule(event, rulings.extend_grace, tie, 60).deadlines.get().due_at
    assert ((after - before).seconds, Occasion.of(table_of(tie)).ready_by) == (60, after)
    say_ready(table_of(tie))
    with pytest.raises(Refused, match="not waiting"):
        rule(event, rulings.extend_grace, tie, 60)


def test_a_cancelled_event_closes_its_tables():
    event = rule(started(4, players=2), rulings.cancel)
    assert event.outcome == Outcome.CANCELLED
    assert not Table.objects.filter(closed_at=None).exists()
    assert not event.deadlines.exists()


@pytest.mark.parametrize("format", [Format.KNOCKOUT, Format.ROUND_ROBIN])
def test_an_event_ends_when_one_entry_is_left(format):
    event = started(5, format, players=2, days_between_rounds=7, go_through=2)
    for entry in event.entries.exclude(number=3):
        rule(event, rulings.withdraw, entry)
    assert (event.outcome, places(event)[3]) == (Outcome.TOO_FEW, 1)
    assert not Table.objects.filter(closed_at=None).exists()


def test_the_only_entry_left_for_the_knockout_wins_alone():
    event = started(4, Format.ROUND_ROBIN, players=2, groups=2, go_through=1, is_paused=True)
    for number in (3, 2, 4):
        rule(event, rulings.withdraw, event.entries.get(number=number))
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 3}


@pytest.mark.parametrize("seed", range(3))
def test_the_rows_agree_with_the_bracket_whatever_is_ruled(seed):
    """It is paused, so no table opens."""
    chance = Random(seed)
    event = started(chance.randint(5, 9), players=2, is_paused=True)
    while event.status == Status.PLAYING:
        known = event.ties.exclude(home=None).exclude(away=None)
        tie = chance.choice(known)
        if tie.winner:
            reverse(event, tie)
        if not (tie := known.filter(how="").first()):
            continue
        side, luck = chance.choice([tie.home, tie.away]), chance.random()
        if luck < 0.3:
            rule(event, rulings.withdraw, side)
        elif luck < 0.5:
            ties.decide(tie, walkover(sides_of(tie), (False, False), 1))
            settle(event)
        else:
            rule(event, rulings.award, tie, side)
    results = {Slot(tie.round, tie.number): result_of(tie) for tie in event.ties.all()}
    pairings = bracket(list(places(event)), results)
    assert {slot: pairing.result for slot, pairing in pairings.items()} == results
    assert None not in places(event).values()


def test_staff_rename_an_event_at_its_tables_too_and_cancel_it_with_a_notice(monkeypatch):
    event = walk_over(started(3, players=2))
    owner = browser_of(User.objects.create(username="owner", is_staff=True, is_superuser=True))
    owner.post(f"/admin/events/event/{event.pk}/do/rename/", {"name": "Polite", "reason": "Rude"})
    assert [Occasion.of(table).title for table in Table.objects.all()] == ["Polite"] * 2

    heard = []
    monkeypatch.setattr("accounts.notices.send", lambda user, write: heard.append(write()["text"]))
    owner.post(f"/admin/events/event/{event.pk}/do/cancel/", {"reason": "Still rude"})
    assert ["A moderator has cancelled" in text for text in heard] == [True] * 3


def test_a_match_that_was_won_before_a_withdrawal_stands():
    event = started(3, players=2)
    [tie] = open_ties(event)
    win_game(table_of(tie), 0)
    rule(event, rulings.withdraw, tie.home)
    assert outcome_of(tie) == (2, (1, 0), "played")
    assert (event.outcome, places(event)) == (Outcome.FINISHED, {1: 1, 2: 2, 3: 3})


def test_an_entry_that_has_withdrawn_wins_nothing_by_a_bye():
    event = started(3, players=2)
    rule(event, rulings.withdraw, event.entries.first())
    assert 1 not in places(run_out_the_grace(event)).values()


def test_a_correction_remakes_the_next_match_until_it_is_dealt():
    event = started(3, players=2)
    [first] = open_ties(event)
    [final] = open_ties(walk_over(event))
    old_table = table_of(final)
    [final] = open_ties(reverse(event, first))
    assert sides(final) == (1, 3)
    assert reread(old_table).closed_at
    say_ready(table_of(final))
    with pytest.raises(Refused, match="has been dealt"):
        reverse(event, first)


def test_a_correction_reaches_through_byes_and_reopens_the_event():
    event = started(4, players=2)
    first, second = open_ties(event)
    say_ready(table_of(first), [0])
    assert places(run_out_the_grace(event))[1] == 1
    assert places(reverse(event, first))[4] == 1
    second.refresh_from_db()
    rule(event, rulings.correct, second, replace(result_of(second), winner=2))
    assert (event.status, [sides(tie) for tie in open_ties(event)]) == (Status.PLAYING, [(4, 2)])
    walk_over(event)
    assert places(reverse(event, event.ties.last())) == {2: 1, 4: 2, 1: 3, 3: 3}


def test_a_correction_in_a_group_draws_the_knockout_again():
    event = started(4, Format.ROUND_ROBIN, players=2, groups=2, go_through=1)
    first, _ = open_ties(event)
    assert [sides(tie) for tie in open_ties(walk_over(event))] == [(1, 2)]
    assert [sides(tie) for tie in open_ties(reverse(event, first))] == [(4, 2)]


def test_a_substitute_takes_the_seat_of_a_banned_player(ban, ann):
    event = started(3)
    banned = event.entries.first().entrants.last()
    ban(banned.user)
    [final] = open_ties(walk_over(event))
    assert table_of(final).chairs.count() == 3
    rule(event, rulings.substitute, banned, ann)
    assert say_ready(table_of(final)).game.seating[2].user == ann


def test_a_side_with_a_deleted_player_loses_by_walkover():
    event = started(2)
    [tie] = open_ties(event)
    delete_user(players_of(tie.home)[0])
    say_ready(table_of(tie))
    run_out_the_grace(event)
    assert outcome_of(tie) == (2, (0, 1), "walkover")


def test_the_partners_of_those_who_go_before_the_draw_are_paired(ban):
    event = make_event(3)
    _, (banned, one), (deleted, other) = map(players_of, event.entries.all())
    ban(banned)
    delete_user(deleted)
    [tie] = open_ties(start(event))
    assert set(players_of(tie.away)) == {one, other}


def test_a_voided_game_stays_in_the_score():
    event = started(2, players=2, best_of=3)
    [tie] = open_ties(event)
    store.set_void(win_game(table_of(tie)).game_id, True)
    win_game(table_of(tie))
    settle(event)
    assert outcome_of(tie) == (1, (2, 0), "played")


def test_an_event_does_not_wait_for_an_organiser_who_has_gone(ban):
    paused, unstarted = started(2, players=2, is_paused=True), make_event(2, players=2)
    ban(paused.organisers.get())
    delete_user(unstarted.organisers.get())
    assert open_ties(settle(paused))
    assert Event.objects.get(pk=unstarted.pk).outcome == Outcome.CANCELLED


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_ban_that_a_crash_cut_short_is_finished(is_undone, django_capture_on_commit_callbacks):
    owner = User.objects.create(username="owner", is_staff=True, is_superuser=True)
    paused = started(2, players=2, is_paused=True)
    with django_capture_on_commit_callbacks(execute=False):
        ban = sanctions.impose(owner, paused.organisers.get(), sanctions.Kind.BAN, "Cheating")
    assert not open_ties(settle(paused))
    if is_undone:
        sanctions.undo(owner, ban, "A mistake")

    assert "finish_barring" in [chore.__name__ for chore in wiring.CHORES]
    sanctions.finish_barring()
    assert Event.objects.get(pk=paused.pk).is_paused == is_undone
    assert not Sanction.objects.get().is_leaving
