"""Twice is once: the second of two taps changes nothing, and is no error."""

import pytest

from games.models import Game, Result
from tests.games.allfours.tables import (
    ask,
    seen_by,
    sitters,
    started_table,
    waiting_table,
    wander_off,
    won_by,
)


def twice(player, table, **sent):
    ask(player, table, **sent)
    after_one = sitters(table), Game.objects.count(), Result.objects.count()
    ask(player, table, **sent)
    assert (sitters(table), Game.objects.count(), Result.objects.count()) == after_one


@pytest.mark.parametrize("by_hand", [False, True])
def test_sitting_and_starting(four, by_hand):
    table = waiting_table(four[0], by_hand=by_hand)
    for number, player in enumerate(four[1:], 1):
        twice(player, table, sit=number)
    twice(four[0], table, do="start")


@pytest.mark.parametrize("sent", [{"bot": "1 club"}, {"bots": "all"}, {"do": "close"}])
def test_the_hosts_buttons(ann, sent):
    twice(ann, waiting_table(ann), **sent)


def test_choosing_a_partner(four):
    table = waiting_table(four[0])
    ask(four[1], table, sit=1)
    ask(four[2], table, sit=2)
    twice(four[0], table, partner=seen_by(four[0], table).values_of("partner")[0])
    assert sitters(table) == {0: "ann", 1: "cal", 2: "bob"}


def test_a_stale_page_does_not_free_the_seat_of_someone_new(four):
    table = waiting_table(four[0])
    ask(four[1], table, sit=1)
    [free] = seen_by(four[0], table).values_of("free")
    ask(four[1], table, free=1)
    ask(four[2], table, sit=1)
    ask(four[0], table, free=free)
    assert sitters(table) == {0: "ann", 1: "cal"}


def test_playing_again_and_closing(ann):
    table = won_by(0, started_table([ann]))
    twice(ann, table, rematch="same")
    twice(ann, table, do="close")


def test_going_on_without_someone(four):
    table = won_by(0, started_table(four))
    wander_off(four[3], table)
    twice(four[0], table, do="regroup")
