"""A player who is faster than the network, or has none."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import add_latency
from tests.browser.klondike.boards import Board, SlowServer

pytestmark = pytest.mark.tour


def test_thirty_fast_inputs_on_a_slow_network_are_each_made_once(visit):
    board = Board.dealt(visit())
    stock, queen, jack = (board.spot(name) for name in ("S", "QH", "JC"))
    add_latency(board.page, 300)
    for spot in [queen, jack, *[stock] * 12]:
        board.page.mouse.click(*spot)
    board.press("u u r " + "d " * 13)
    expected = ["QH>1", "JC>1", *["draw"] * 12, "undo", "undo", "redo", *["draw"] * 13]
    assert board.stored() == expected
    assert board.cards_in("W") == "KC"


def test_known_cards_move_before_the_server_answers(page):
    board = Board.showing(page, "8H", "9C", "6D", stock="7S 2C")
    board.press("d d")
    board.settle()
    board.press("u")
    board.settle()
    server = SlowServer(board)
    board.click("8H")
    board.drag("7S", "2")
    board.drag("6D", "2")
    assert board.cards_in("2") == "9C 8H 7S 6D"
    server.catch_up()
    assert board.stored()[3:] == ["8H>2", "7S>2", "6D>2"]


def test_a_waste_card_seen_earlier_can_be_played_as_soon_as_it_is_uncovered(page):
    board = Board.showing(page, "9C", stock="7S 8H")
    board.press("d d")
    board.settle()
    server = SlowServer(board)
    spot = board.spot("8H")
    board.click("8H")
    page.mouse.click(spot[0], spot[1] + 50)
    server.catch_up()
    assert board.stored() == ["draw", "draw", "8H>1", "7S>1"]


def test_a_provisional_drop_that_is_refused_slides_back_with_the_reason(visit):
    board = Board.showing(visit(), "8H", "9C", "7D")
    server = SlowServer(board)
    board.click("8H")
    board.drag("7D", "2")
    board.land()
    assert board.cards_in("2") == "9C 8H 7D"

    server.catch_up()
    expect(board.page.locator("#toasts")).to_contain_text(
        "The seven of diamonds does not go on the eight of hearts"
    )
    assert board.stored() == ["8H>2"]
    assert board.cards_in("3") == "7D"


def test_moves_made_offline_are_made_once_when_the_network_is_back(page):
    board = Board.dealt(page)
    page.context.set_offline(True)
    board.click("QH")
    board.press("d d")
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_text("not saved yet")).to_be_visible()
    assert board.cards_in("1") == "KS QH"
    page.context.set_offline(False)
    assert board.stored() == ["QH>1", "draw", "draw"]
    expect(page.get_by_text("No connection")).to_be_hidden()
    expect(page.get_by_text("not saved yet")).to_be_hidden()


def test_a_move_whose_answer_is_lost_is_not_made_again(page):
    board = Board.dealt(page)
    server = SlowServer(board)
    board.press("d d")
    request = server.next_request()
    assert request.fetch().ok
    request.abort()
    server.catch_up()
    assert board.stored() == ["draw", "draw"]
    assert board.cards_in("W") == "AS"
    assert page.locator("#toasts").text_content() == ""


def test_a_tab_that_is_behind_is_refused_and_catches_up(page):
    first = Board.dealt(page)
    second = Board(page.context.new_page(), first.game)
    first.click("QH")
    first.settle()
    server = SlowServer(second)
    second.press("d d")
    server.catch_up()
    expect(second.page.locator("#toasts")).to_contain_text("The game had moved on")
    assert second.stored() == ["QH>1"]
    assert second.cards_in("1") == "KS QH"

    second.click("JC")
    second.settle()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(first.figure("Moves")).to_have_text("2")
