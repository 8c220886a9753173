"""Menus and the other sheets, with scripts and without."""

import pytest
from playwright.sync_api import expect

from games.ids import new_id
from tests.browser.allfours.tables import wait_until_live
from tests.browser.helpers import log_in
from tests.browser.klondike.boards import Board
from tests.games.allfours.tables import waiting_table

pytestmark = pytest.mark.tour


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_sheet_takes_the_menus_place_and_closes_by_its_button_or_from_beside(visit, has_scripts):
    page = visit(java_script_enabled=has_scripts, reduced_motion="reduce")
    page.goto(waiting_table(log_in(page, f"host-{new_id()}")).get_absolute_url())
    shown = page.locator("[data-sheet]:not(#chat):visible")
    button(page, "Menu").click()
    page.locator('[href="#settings"]').click()
    expect(shown).to_have_id("settings")
    button(shown, "Close").click()
    expect(shown).to_have_count(0)

    free_seat = page.locator('[name=sit][value="1"]').bounding_box()
    page.locator('[href="#chair-2"]').click()
    expect(shown).to_have_id("chair-2")
    page.mouse.click(free_seat["x"] + free_seat["width"] - 4, free_seat["y"] + 10)
    expect(shown).to_have_count(0)
    expect(page.locator('[name=sit][value="1"]')).to_be_visible()


def test_keys_open_a_sheet_and_the_focus_comes_back(visit):
    page = visit()
    Board.dealt(page)
    button(page, "Menu").press("Space")
    button(page, "Keys").press("Enter")
    expect(button(page.locator("#keys"), "Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Menu")).to_be_focused()
    assert "#" not in page.url


def test_a_sheet_opened_before_the_scripts_arrived_can_be_closed(visit):
    page = visit()
    log_in(page, f"player-{new_id()}")
    page.goto("/#account-menu")
    expect(page.locator("#account-menu")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#account-menu")).to_be_hidden()


def test_no_sheet_stays_over_a_closed_table(site, visit):
    host, guest = visit(), visit()
    table = waiting_table(log_in(host, f"host-{new_id()}"))
    for page in (host, guest):
        page.goto(table.get_absolute_url())
    wait_until_live(host, guest)
    button(guest, "Menu").click()
    button(host, "Close").click()
    button(host, "Close the table").click()
    for page in (host, guest):
        expect(page.get_by_role("heading", name="This table has closed.")).to_be_visible()
        expect(page.locator("dialog[open]")).to_have_count(0)
