"""News goes out after the commit, and its failure fails nothing."""

import asyncio
from unittest import mock

import pytest

from games import live, store
from games.allfours.display import seat_languages
from games.allfours.play import actions
from games.allfours.play.referee import REFEREE
from games.allfours.table import deadlines, seating
from games.engine.allfours.moves import Call
from games.referee import Entry
from tests.games.allfours.tables import HANDS, reread, started_table, waiting_table
from tests.games.boards import Board

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def stopped_server():
    loop = asyncio.new_event_loop()
    loop.close()
    live.publish_on(loop)
    yield
    live.publish_on(None)


def open_in_english(players):
    table = started_table(players)
    for player in players:
        seat_languages.note(table.public_id, player.pk, "en")
    return table


def test_a_move_publishes_each_players_own_board_once_committed(four):
    table = open_in_english(four)
    with mock.patch.object(live, "publish") as publish, store.writing():
        actions.move(four[0], table, 1, Call.STAND)
        publish.assert_not_called()
    sent = dict(call.args for call in publish.call_args_list)
    seated = tuple(player.pk for player in four)
    news = {"type": "table.changed", "stamp": reread(table).stamp, "seated": seated}
    assert (sent[table.group], len(sent)) == (news, 5)
    for player, hand in zip(four, HANDS.values(), strict=True):
        board = sent[f"{table.group}.{player.pk}.en"]["board"]
        assert set(Board(board).cards(".hand")) == set(hand.split())


def test_two_changes_in_one_commit_go_out_each_under_its_own_stamp(four):
    table = open_in_english(four)
    first = table.stamp + 1
    with mock.patch.object(live, "publish") as publish, store.writing():
        store.play(REFEREE, table.game, 1, Entry(0, "stand"))
        store.play(REFEREE, table.game, 2, Entry(0, "AH"))
    mine = f"{table.group}.{four[0].pk}.en"
    sent = [call.args[1] for call in publish.call_args_list if call.args[0] == mine]
    assert [news["stamp"] for news in sent] == [first, first + 1]
    for news, version, held in zip(sent, (2, 3), (6, 5), strict=True):
        html = news["board"]
        assert f'data-stamp="{news["stamp"]}"' in html
        assert f'name="version" value="{version}"' in html
        assert len(Board(html).cards(".hand")) == held


@pytest.mark.parametrize("step", ["shared_view_of", "draw_boards"])
def test_a_move_is_made_though_its_boards_cannot_be_drawn(four, caplog, step):
    table = open_in_english(four)
    with mock.patch(f"games.allfours.display.broadcast.{step}", side_effect=KeyError("broken")):
        actions.move(four[0], table, 1, Call.STAND)
    assert reread(table).game.version == 2
    assert "broken" in caplog.text


@pytest.mark.usefixtures("stopped_server")
def test_moving_sitting_and_deactivating_succeed_though_nobody_can_be_told(ann, bob, caplog):
    started, waiting = started_table([ann]), waiting_table(ann)
    actions.move(ann, started, 1, Call.STAND)
    seating.sit(bob, waiting, 1)
    bob.is_active = False
    bob.save()
    assert (reread(started).game.version, waiting.chairs.count()) == (2, 2)
    assert "Could not publish" in caplog.text


@pytest.mark.usefixtures("stopped_server")
def test_a_layer_that_takes_no_message_is_unhealthy(client):
    assert client.get("/healthz").status_code == 503


def test_a_fresh_clock_is_announced_to_pages_that_are_already_back(four):
    table = started_table(four, clock=30)
    with mock.patch.object(live, "publish") as publish:
        deadlines.give_fresh_clocks()
    group, news = publish.call_args.args
    assert (group, news["type"], set(news)) == (table.group, "table.changed", {"type", "stamp"})
