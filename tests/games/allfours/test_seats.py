"""Filling a table's chairs, and closing it."""

from functools import partial

import pytest

from games.allfours import tables
from games.allfours.models import Table
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, log_in, page_of, sign_up
from tests.games.allfours.tables import reread, started_table, waiting_table
from tests.games.boards import HTMX, Board, look, post
from tests.games.racing import race


@pytest.fixture
def table(ann):
    return waiting_table(ann)


def ask(player, table, status=200, **sent):
    return post(browser_of(player), f"{table.get_absolute_url()}seats/", status, **sent)


def close(player, table):
    return browser_of(player).post(f"{table.get_absolute_url()}close/")


def sitters(table):
    return {chair.number: chair.bot or chair.user.username for chair in table.chairs.all()}


def test_a_friend_signs_up_from_the_invitation_and_comes_back_to_sit(client, table):
    url = table.get_absolute_url()
    link = look(client, url).form.select_one("a[href*=signup]")["href"]
    back = page_of(client.get(link)).select_one("[name=next]")["value"]
    assert sign_up(client, "eve", next=back).url == url
    assert client.post(look(client, url).form["action"], {"sit": 2}).url == url
    assert sitters(table) == {0: "ann", 2: "eve"}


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
    race(*[partial(tables.sit, player, table, n) for n, player in enumerate(four[1:], 1)])
    assert Game.objects.get().seats.count() == 4


def test_the_host_adds_and_removes_a_bot(ann, table):
    assert "Friendly" in ask(ann, table, bot=3).text(".status")
    assert sitters(table) == {0: "ann", 3: "beginner"}
    assert "Rated" in ask(ann, table, free=3).text(".status")


def test_the_host_fills_the_table_with_bots_and_it_starts_unranked(ann, bob, table):
    ask(bob, table, sit=2)
    ask(ann, table, bots="all")
    assert sitters(table) == {0: "ann", 1: "beginner", 2: "bob", 3: "beginner"}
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
    assert [close(other, table).status_code for other in (bob, None)] == [403, 403]
    assert close(ann, table).url == "/allfours/"
    assert browser_of(bob).get(table.get_absolute_url()).status_code == 404


def test_a_table_that_has_started_stays_as_it_is(ann, bob):
    table = started_table([ann])
    assert ask(bob, table, 409, sit=1).refusal == "This table has already started."
    ask(ann, table, 409, free=1)
    assert close(ann, table).status_code == 409
    assert Table.objects.get().chairs.count() == 4


def test_each_change_raises_the_stamp(four, table):
    boards = [ask(player, table, sit=number) for number, player in enumerate(four[1:], 1)]
    stamps = [table.stamp, *(int(board.form["data-stamp"]) for board in boards)]
    assert stamps == sorted(set(stamps))
