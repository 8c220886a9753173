"""The free hint, the casual switch, and the felts and backs."""

import pytest
from playwright.sync_api import expect

from tests.browser.klondike.boards import Board
from tests.browser.test_accessibility import assert_accessible

pytestmark = pytest.mark.tour


def test_each_press_lights_the_next_hint_and_a_move_puts_it_out(page):
    board = Board.dealt(page, category="random")
    board.press("h")
    expect(page.locator("#advice")).to_contain_text("Move the A♣ to its foundation. Hint 1 of")
    expect(page.locator(".hinted")).to_have_attribute("data-card", "AC")
    assert_accessible(page)
    page.get_by_role("link", name="Hint").click()
    expect(page.locator(".hinted")).to_have_attribute("data-card", "AD")
    board.press("d")
    expect(page.locator(".hinted, #advice .tip")).to_have_count(0)
    expect(page.locator("#standing b")).to_have_text("Ranked")


def test_the_undo_question_switches_the_next_deal_to_casual(page):
    board = Board.dealt(page, category="random")
    board.press("2 Enter u")
    page.get_by_role("button", name="switch to casual").click()
    assert board.stored() == ["QH>1", "undo"]
    expect(page.locator("#standing")).to_contain_text("With help")
    board.press("n")
    expect(page.get_by_label("Casual", exact=True)).to_be_checked()
    page.reload()
    expect(page.get_by_label("Casual", exact=True)).to_be_checked()


def test_a_felt_and_a_back_show_as_they_are_chosen(page):
    Board.dealt(page)
    for name in ("Menu", "Settings"):
        page.get_by_role("button", name=name, exact=True).click()
    page.get_by_label("Blue").check()
    with page.expect_response(lambda answer: "only=back" in (answer.request.post_data or "")):
        page.get_by_label("Steelpan").check()
    assert_accessible(page)
    page.reload()
    expect(page.locator(".felt")).to_have_css("background-color", "rgb(29, 90, 143)")
    drawn = page.locator(".down .face").first.evaluate(
        "(face) => getComputedStyle(face).backgroundImage"
    )
    assert "backs/steelpan" in drawn
