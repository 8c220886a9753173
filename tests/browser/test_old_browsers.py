"""A browser that is too old for the scripts plays by the plain form."""

import pytest
from playwright.sync_api import expect

from tests.browser.klondike.boards import Board

pytestmark = pytest.mark.tour


def test_the_scripts_stand_aside_for_the_list_of_moves(site, browser):
    # Not `visit`, since the scripts stop with an error on purpose.
    with browser.new_context(base_url=site.url) as context:
        context.add_init_script("CSS.supports = () => false")
        page = context.new_page()
        board = Board.dealt(page)
        expect(page.get_by_role("button", name="Pause")).to_be_hidden()
        with page.expect_navigation():
            page.locator('.moves [value="QH>1"]').click()
        assert board.stored() == ["QH>1"]
        page.get_by_role("button", name="Menu").click()
        expect(page.locator("#menu:target")).to_be_visible()
