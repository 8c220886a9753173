"""Which boards a move draws, and what a socket does when none is its own."""

from unittest import mock

import pytest
from asgiref.sync import async_to_sync

from games import live
from games.allfours.display import broadcast, seat_languages
from games.allfours.play.referee import REFEREE
from games.allfours.web.consumers import TableConsumer
from tests.games.allfours.tables import started_table


@pytest.fixture
def table(four):
    return started_table(four)


def news_of(table):
    with mock.patch.object(live, "publish") as publish:
        broadcast.boards_to_send(table.game, REFEREE.load(table.game))()
    return publish.call_args.args[1]


def test_a_board_is_drawn_only_in_the_languages_that_its_player_reads(four, table, pseudo):
    ann, bob = (player.pk for player in four[:2])
    seat_languages.note(table.public_id, ann, pseudo)
    seat_languages.note(table.public_id, bob, pseudo)
    assert list(news_of(table)["boards"]) == [pseudo]
    seat_languages.note(table.public_id, ann, "en")
    drawn = {language: set(boards) for language, boards in news_of(table)["boards"].items()}
    assert drawn == {pseudo: {str(ann), str(bob)}, "en": {str(ann)}}


@pytest.mark.usefixtures("transactional_db")
def test_a_seat_that_was_sent_no_board_reads_its_own_and_is_sent_the_next(four, table):
    socket, me = TableConsumer(), four[0].pk
    socket.scope = {"url_route": {"kwargs": {"public_id": table.public_id}}}
    socket.player_id, socket.stamp, socket.say = me, -1, mock.AsyncMock()
    news = news_of(table)
    assert news["boards"] == {}
    async_to_sync(socket.table_changed)(news)
    assert socket.say.call_args.args[0]["board"] == news_of(table)["boards"]["en"][str(me)]
