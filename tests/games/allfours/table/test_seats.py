"""Filling a table's chairs, and closing it."""

from functools import partial

import pytest

from accounts import friends
from games.allfours.models import Table
from games.allfours.table import seating
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, log_in, make_user, page_of
from tests.games.allfours.tables import ask, reread, seen_by, sitters, started_table, waiting_table
from tests.games.boards import HTMX, Board
from tests.games.racing import race


@pytest.fixture
def table(ann):
    return waiting_table(ann)


def test_a_friend_with_an_account_comes_back_by_logging_in_instead(client, bob, table):
    url = table.get_absolute_url()
    signup = client.post(f"{url}seats/", {"sit": 1}).url
    link = page_of(client.get(signup)).select_one("main a[href*=login]")["href"]
    back = page_of(client.get(link)).select_one("[name=next]")["value"]
    assert log_in(client, "bob", next=back).url == url


def test_a_guest_who_tries_to_sit_is_sent_to_sign_up(client, table):
    client.post("/klondike/new/")
    response = client.post(f"{table.get_absolute_url()}seats/", {"sit": 1}, headers=HTMX)
    assert response["HX-Redirect"] == f"/accounts/signup/?next={table.get_absolute_url()}"
    assert sitters(table) == {0: "ann"}


def test_a_player_who_sits_again_changes_chairs(bob, table):
    for number in (1, 1, 2):
        ask(bob, table, sit=number)
    assert sitters(table) == {0: "ann", 2: "bob"}


def test_the_fourth_player_starts_the_game(four, table):
    boards = [ask(player, table, sit=number) for number, player in enumerate(four[1:], 1)]
    assert [board.values_of("sit") for board in boards] == [["2", "3"], ["3"], []]
    assert [seat.user for seat in reread(table).game.seats.all()] == four
    assert boards[-1].version == 1


def test_of_two_who_race_for_a_seat_one_gets_it(transactional_db, four, table):
    url = f"{table.get_absolute_url()}seats/"
    answers = race(*[partial(browser_of(p).post, url, {"sit": 2}, headers=HTMX) for p in four[1:3]])
    winner, loser = sorted(answers, key=lambda answer: answer.status_code)
    assert (winner.status_code, loser.status_code) == (200, 409)
    assert Board(loser.text).refusal == "Someone has just taken that seat."
    assert Board(loser.text).values_of("sit") == ["1", "3"]


def test_three_who_sit_at_once_start_one_game(transactional_db, four, table):
    race(*[partial(seating.sit, player, table, n) for n, player in enumerate(four[1:], 1)])
    assert Game.objects.get().seats.count() == 4


def test_the_host_adds_and_removes_a_bot(ann, table):
    assert "Casual" in ask(ann, table, bot=3).text(".status")
    assert sitters(table) == {0: "ann", 3: "club"}
    assert "Ranked" in ask(ann, table, free=3).text(".status")


def test_the_host_fills_the_table_with_bots_and_it_starts_unranked(ann, bob, table):
    ask(bob, table, sit=2)
    ask(ann, table, bots="all")
    assert sitters(table) == {0: "ann", 1: "club", 2: "bob", 3: "club"}
    assert reread(table).game.unranked == Unranked.BOTS


def test_a_player_leaves_or_is_removed_by_the_host(four, table):
    ann, bob, cal, _ = four
    ask(bob, table, sit=1)
    ask(cal, table, sit=2)
    ask(bob, table, free=1)
    ask(ann, table, free=2)
    assert sitters(table) == {0: "ann"}


@pytest.mark.parametrize("sent", [{"bots": "all"}, {"bot": 3}, {"free": 0}, {"free": 2}])
def test_only_the_host_arranges_other_chairs(four, table, sent):
    ask(four[1], table, sit=1)
    ask(four[2], table, sit=2)
    assert "host" in ask(four[1], table, 403, **sent).refusal
    assert sitters(table) == {0: "ann", 1: "bob", 2: "cal"}


def test_the_host_cannot_leave_but_can_close(ann, bob, table):
    assert "keeps a seat" in ask(ann, table, 403, free=0).refusal
    ask(bob, table, 403, do="close")
    ask(ann, table, do="close")
    assert seen_by(bob, table).text(".prompt") == "This table has closed."
    assert ask(bob, table, 409, sit=1).refusal == "This table has closed."


def test_a_table_that_has_started_stays_as_it_is(ann, bob):
    table = started_table([ann, make_user("cal")])
    assert ask(bob, table, 409, sit=1).refusal == "This table has already started."
    ask(ann, table, 409, free=1)
    ask(ann, table, 409, do="close")
    assert Table.objects.get().chairs.count() == 4


def test_each_change_raises_the_stamp(four, table):
    boards = [ask(player, table, sit=number) for number, player in enumerate(four[1:], 1)]
    stamps = [table.stamp, *(int(board.form["data-stamp"]) for board in boards)]
    assert stamps == sorted(set(stamps))


def test_the_host_chooses_each_bots_level(ann, table):
    ask(ann, table, bot="1 beginner")
    board = ask(ann, table, bot="2 expert")
    assert sitters(table) == {0: "ann", 1: "beginner", 2: "expert"}
    assert "Expert bot" in board.text(".north")
    assert "beginner, club, expert" in ask(ann, table, 400, bot="3 wizard").refusal


def test_the_host_chooses_a_partner_and_starts_by_hand(four):
    ann = four[0]
    table = waiting_table(ann, by_hand=True)
    assert "every seat" in ask(ann, table, 409, do="start").refusal
    for number, player in enumerate(four[1:], 1):
        ask(player, table, sit=number)
    assert reread(table).game is None
    ask(four[1], table, 403, do="start")
    ask(four[1], table, 403, partner=3)
    ask(ann, table, partner=3)
    assert ask(ann, table, do="start").version == 1
    assert sitters(table) == {0: "ann", 1: "bob", 2: "dee", 3: "cal"}


def test_the_host_changes_the_options_and_everyone_reads_them_before_sitting(ann, bob, table):
    url = f"{table.get_absolute_url()}options/"
    sent = {"rules": "club", "best_of": 5, "clock": 60, "spectators": "false", "rated": "on"}
    assert browser_of(bob).post(url, sent).status_code == 403
    assert browser_of(ann).post(url, sent).url == table.get_absolute_url()
    board = seen_by(None, table)
    assert board.text(".status") == "Tournament rules · Ranked"
    assert "best of 5 games. 60 seconds" in board.text(".in-brief")
    in_full = page_of(browser_of(None).get(table.get_absolute_url())).select_one("#table-rules")
    assert "No spectators" in in_full.text
    assert "No undertrumping" in in_full.text
    checked = {
        (box["name"], box.get("value"))
        for box in page_of(browser_of(ann).get(url)).select("[checked]")
    }
    assert {("rules", "club"), ("best_of", "5"), ("spectators", "false")} <= checked


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_players_from_one_table(four, table, blocker):
    ask(four[2], table, sit=2)
    pair = [four[1], four[2]]
    friends.block(pair[blocker], pair[1 - blocker])
    assert "block" in ask(four[1], table, 403, sit=1).refusal
