"""Nobody is dealt in without being there and agreeing, and nobody holds a table up."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from games.allfours.models import Chair
from games.allfours.play.referee import REFEREE
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import (
    ask,
    reread,
    run_out_the_clock,
    seen_by,
    sitters,
    started_table,
    stay_away,
    waiting_table,
    wander_off,
    won_by,
)


def sit_all(players, table):
    return [ask(player, table, sit=number) for number, player in enumerate(players, 1)]


def gone_from(table):
    return REFEREE.load(reread(table).game).attendance.gone


def test_a_full_table_is_dealt_only_once_its_host_is_back(four):
    table = waiting_table(four[0])
    wander_off(four[0], table)
    assert sit_all(four[1:], table)[-1].text(".prompt") == "Waiting for ann"
    assert seen_by(four[0], table).form["data-phase"]
    assert Game.objects.get().unranked == ""


def test_the_host_cannot_start_by_hand_while_someone_is_away(four):
    table = waiting_table(four[0], by_hand=True)
    sit_all(four[1:], table)
    wander_off(four[2], table)
    assert "Someone is away" in ask(four[0], table, 409, do="start").refusal


def test_a_host_who_stays_away_is_replaced_by_someone_who_is_there(four):
    ann, bob, cal, _ = four
    table = waiting_table(ann)
    sit_all([bob, cal], table)
    wander_off(ann, table)
    assert not seen_by(bob, table).text(".told")
    stay_away(ann, table)
    seen_by(None, table)
    assert reread(table).host == ann
    assert "you are the host now" in seen_by(bob, table).text(".told")
    assert "bob is the host now" in seen_by(cal, table).text(".told")
    ask(bob, table, free=0)
    assert seen_by(ann, table).text(".told") == "The host freed your seat."


def test_those_who_sat_at_a_friendly_table_must_agree_to_a_rated_one(four):
    table = waiting_table(four[0], rated=False, by_hand=True)
    sit_all(four[1:], table)
    sent = {"rules": "classic", "rated": "on", "by_hand": "false"}
    browser_of(four[0]).post(f"{table.get_absolute_url()}options/", sent)
    assert sitters(table) == {0: "ann"}
    assert "Sit again if you agree" in seen_by(four[1], table).text(".told")


def test_with_no_clock_a_bot_takes_the_seat_only_of_one_who_stays_away(four):
    table = started_table(four, clock=0)
    seen_by(four[1], table)
    cache.clear()  # As after a restart.
    seen_by(four[1], table)
    assert gone_from(table) == set()
    stay_away(four[0], table)
    assert "standing in" in seen_by(four[1], table).text('[data-seat="0"]')
    assert ask(four[0], table, do="return").moves


@pytest.mark.parametrize("how", ["leaves", "waits", "withdraws"])
def test_a_request_for_a_rematch_does_not_last(four, how):
    table = won_by(0, started_table(four))
    assert "withdraw" in ask(four[0], table, rematch="same").values_of("do")
    if how == "leaves":
        wander_off(four[0], table)
    elif how == "waits":
        Chair.objects.filter(number=0).update(asked_at=timezone.now() - timedelta(seconds=91))
    else:
        ask(four[0], table, do="withdraw")
    assert not seen_by(four[1], table).text(".asked")
    assert ("ran out" in seen_by(four[0], table).text(".asked")) == (how != "withdraws")
    boards = [ask(player, table, rematch="same") for player in four[1:]]
    assert "Waiting for ann." in boards[-1].text(".asked")
    assert ask(four[0], table, rematch="same").form["data-phase"] == "beg"


def test_the_last_to_ask_does_not_deal_in_one_who_has_just_left(four):
    table = won_by(0, started_table(four))
    for player in four[:3]:
        ask(player, table, rematch="same")
    wander_off(four[0], table)
    assert ask(four[3], table, rematch="same").form["data-phase"] == "over"


def test_going_on_keeps_one_who_came_back_and_swaps_if_that_was_asked(four):
    table = started_table(four)
    ask(four[2], table, do="leave")
    won_by(0, table)
    wander_off(four[3], table)
    ask(four[0], table, rematch="swap")
    ask(four[0], table, do="regroup")
    assert sitters(table) == {0: "ann", 2: "bob", 3: "cal"}


def test_going_on_does_not_choose_between_two_requests(four):
    table = won_by(0, started_table(four))
    ask(four[0], table, rematch="swap")
    ask(four[1], table, rematch="same")
    wander_off(four[3], table)
    assert "Agree first" in ask(four[0], table, 409, do="regroup").refusal
    assert len(sitters(table)) == 4


def test_a_matchs_next_game_waits_for_a_while_and_then_says_that_it_is_not_rated(four):
    table = won_by(0, started_table(four, best_of=3))
    wander_off(four[1], table)
    run_out_the_clock()
    assert Game.objects.count() == 1
    stay_away(four[1], table)
    run_out_the_clock()
    assert (reread(table).game.unranked, gone_from(table)) == (Unranked.BOTS, {1})
    assert seen_by(four[0], table).text(".unrated") == "This game is not ranked"


def test_one_who_comes_back_between_games_keeps_the_match_rated(four):
    table = started_table(four, best_of=3)
    ask(four[2], table, do="leave")
    won_by(0, table)
    assert "the next game is not ranked" in seen_by(four[0], table).text(".asked")
    assert "return" not in ask(four[2], table, do="return").values_of("do")
    run_out_the_clock()
    assert (reread(table).game.unranked, gone_from(table)) == ("", set())


def test_a_player_who_is_logged_out_is_offered_the_way_back(four, client):
    url = started_table(four).get_absolute_url()
    way_back = "#way-back:not([hidden]) a"
    assert page_of(client.get(url)).select_one(way_back)["href"] == f"/accounts/login/?next={url}"
    assert not page_of(browser_of(four[0]).get(url)).select(way_back)
