"""Fingerprints, and a finished game's own pages."""

import hashlib

import pytest

from games.allfours.coach import replay
from games.engine.allfours.state import Phase
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import HANDS, played_out, started_table
from tests.games.boards import look


@pytest.fixture
def table(ann):
    return started_table([ann], {"target": 7})


def test_the_fingerprint_shown_in_play_is_that_of_the_pack_and_salt_shown_after(ann, table, client):
    during = browser_of(ann).get(table.get_absolute_url())
    shown = page_of(during).select_one("#fingerprint .digest").text
    url = played_out(table, [ann]).game.get_absolute_url()

    record = client.get(f"{url}record.json").json()
    line = " ".join([record["salts"][0], *record["packs"][0]])
    assert hashlib.sha256(line.encode()).hexdigest() == shown == record["fingerprints"][0]
    assert [code.text for code in page_of(client.get(url)).select(".digest")][:2] == [shown, line]
    assert record["salts"][0] not in during.text


def test_the_same_pack_never_has_the_same_fingerprint(ann, table):
    twin = started_table([ann])
    pages = [page_of(browser_of(ann).get(each.get_absolute_url())) for each in (table, twin)]
    assert len({page.select_one("#fingerprint .digest").text for page in pages}) == 2


def test_nothing_opens_before_the_end(ann, table, client):
    url = table.game.get_absolute_url()
    assert [client.get(url + page).status_code for page in ("", "record.json")] == [403, 403]
    assert browser_of(ann).get(f"{url}review/").status_code == 403


def test_anyone_sees_all_four_hands_and_never_the_tables_address(ann, table, client):
    url = played_out(table, [ann]).game.get_absolute_url()
    board = look(client, url)
    hands = [
        {card["data-card"] for card in row.select("[data-card]")}
        for row in board.form.select(".row")
    ]
    assert hands == [set(hand.split()) for hand in HANDS.values()]
    assert table.public_id not in client.get(url).text


def test_every_frame_can_be_drawn_and_each_trick_has_a_link(ann, table, client):
    game = played_out(table, [ann]).game
    url, frames = game.get_absolute_url(), replay.frames_of(game)
    boards = [look(client, f"{url}?at={at}") for at in range(len(frames) + 1)]
    assert all(board.text(".caption") for board in boards)
    assert "won the game" in boards[-1].text(".caption")
    links = page_of(client.get(url)).select(".contents span a")
    complete = [at for at, board in enumerate(boards) if len(board.cards(".played")) == 4]
    assert [link["href"] for link in links] == [f"{url}?at={at}" for at in complete]
    assert all(frames[at].play.phase is Phase.GATHER for at in complete)
