"""The coach, with the real expert in the server's workers."""

import pytest
from playwright.sync_api import expect

from games.allfours.table import closing
from tests.browser.allfours.tables import PHONE, make, seated, wait_until_live, whose_turn
from tests.games.allfours.tables import reread

pytestmark = pytest.mark.tour


def test_a_hint_marks_a_move_and_the_review_finds_that_it_was_ignored(site, visit):
    page = visit(PHONE)
    table = seated(site, [page], rules={"target": 7}, south="AS KS QS JS TS 2S")
    wait_until_live(page)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".coach")).to_contain_text("Your trumps are good")
    assert page.locator(".hinted").get_attribute("value") == "stand"

    make(page, "beg")
    page.wait_for_selector("#board[data-phase=play]")
    whose_turn([page])
    closing.close(reread(table))
    page.goto(f"{table.game.get_absolute_url()}?at=2")
    page.get_by_role("link", name="Review my decisions").click()
    expect(page.locator(".mistake")).to_contain_text("The expert’s: Stand")
    expect(page.locator("#review")).to_contain_text("in 0 of 1 decision.")
    page.locator(".mistake").click()
    expect(page.get_by_role("slider")).to_have_value("0")
