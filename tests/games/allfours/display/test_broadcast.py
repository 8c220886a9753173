"""Which boards a move draws, and what a socket does when none is its own."""

from unittest import mock

import pytest
from asgiref.sync import async_to_sync

from games import live
from games.allfours.display import broadcast, seat_languages
from games.allfours.play import actions
from games.allfours.play.referee import REFEREE
from games.allfours.table.locking import changing
from games.allfours.web.consumers import TableConsumer
from games.engine.allfours.moves import Call
from tests.games.allfours.tables import reread, started_table


@pytest.fixture
def table(four):
    return started_table(four)


def news_of(table):
    with mock.patch.object(live, "publish") as publish:
        broadcast.boards_to_send(table.game, REFEREE.load(table.game))()
    *boards, (_, news) = (call.args for call in publish.call_args_list)
    return news, {group.removeprefix(f"{table.group}."): drawn for group, drawn in boards}


def test_a_board_is_drawn_only_in_the_languages_that_its_player_reads(four, table, pseudo):
    ann, bob = (player.pk for player in four[:2])
    seat_languages.note(table.public_id, ann, pseudo)
    seat_languages.note(table.public_id, bob, pseudo)
    assert set(news_of(table)[1]) == {f"{ann}.{pseudo}", f"{bob}.{pseudo}"}
    seat_languages.note(table.public_id, ann, "en")
    assert set(news_of(table)[1]) == {f"{ann}.{pseudo}", f"{bob}.{pseudo}", f"{ann}.en"}


def socket_of(player, table):
    socket = TableConsumer()
    socket.scope = {"url_route": {"kwargs": {"public_id": table.public_id}}}
    socket.player_id, socket.stamp, socket.say = player.pk, -1, mock.AsyncMock()
    return socket


@pytest.mark.usefixtures("transactional_db")
def test_a_seat_that_was_sent_no_board_reads_its_own_and_is_sent_the_next(four, table):
    socket, me = socket_of(four[0], table), four[0].pk
    news, boards = news_of(table)
    assert boards == {}
    async_to_sync(socket.board_drawn)({"stamp": news["stamp"] - 1, "board": "an older one"})
    async_to_sync(socket.table_changed)(news)
    assert socket.say.call_args.args[0]["board"] == news_of(table)[1][f"{me}.en"]["board"]


@pytest.mark.usefixtures("transactional_db")
def test_a_move_that_races_a_change_to_its_table_still_reaches_the_seats(four, table):
    socket, read_before_the_change = socket_of(four[1], table), reread(table)
    with changing(table):
        pass
    async_to_sync(socket.catch_up)()
    with mock.patch.object(live, "publish") as publish:
        actions.move(four[0], read_before_the_change, 1, Call.STAND)
    async_to_sync(socket.table_changed)(publish.call_args.args[1])
    assert 'name="version" value="2"' in socket.say.call_args.args[0]["board"]
