"""The question before an undo that would make a ranked game assisted."""

import pytest
from playwright.sync_api import expect

from tests.browser.klondike.boards import PHONE, Board, SlowServer
from tests.browser.test_accessibility import assert_accessible

pytestmark = pytest.mark.tour


def test_quick_input_waits_behind_the_question_and_stands_or_falls_with_the_undo(page):
    board = Board.dealt(page, category="random")
    server = SlowServer(board)
    board.press("2 Enter u d d")
    server.catch_up()
    expect(page.get_by_role("button", name="Keep the move")).to_be_focused()
    assert_accessible(page)
    board.press("Enter")
    expect(board.find("7S")).to_be_focused()
    assert (board.stored(), board.cards_in("W")) == (["QH>1"], "")
    expect(page.locator("#standing")).to_contain_text("Ranked")

    server = SlowServer(board)
    board.press("u d d")
    server.catch_up()
    page.get_by_role("button", name="Undo it").click()
    expect(board.find("AS")).to_be_visible()
    expect(page.locator("#standing")).to_contain_text("With help")
    board.press("2 Enter u")
    assert board.stored() == ["QH>1", "undo", "draw", "draw", "QH>1", "undo"]


def test_the_question_is_asked_without_javascript_too(visit):
    page = visit(viewport=PHONE["viewport"], java_script_enabled=False, reduced_motion="reduce")
    board = Board.dealt(page, "classic-1", category="random")
    for name in ("Draw", "Undo", "Keep the move", "Undo", "Undo it"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#standing")).to_contain_text("With help")
    assert board.stored() == ["draw", "undo"]
