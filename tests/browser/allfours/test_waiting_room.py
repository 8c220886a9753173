"""Joining from an invitation, and seeing others come and go."""

import pytest
from playwright.sync_api import expect

from games.ids import new_id
from tests.accounts.visitors import PASSWORD
from tests.browser.allfours.tables import PHONE, wait_until_live
from tests.browser.helpers import log_in
from tests.games.allfours.tables import sitters, waiting_table

pytestmark = pytest.mark.tour


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_newcomer_sits_in_one_step_and_is_missed_on_leaving(visit, has_scripts):
    host, friend = visit(PHONE), visit(PHONE, java_script_enabled=has_scripts)
    table, name = waiting_table(log_in(host, f"host-{new_id()}")), f"new-{new_id()}"
    host.goto(table.get_absolute_url())
    friend.goto(table.get_absolute_url())
    friend.locator("#place-2").get_by_role("button", name="Sit here").click()
    sheet = friend.locator("#sit-2")
    sheet.get_by_label("Choose a name").fill(name)
    host.locator('[name=sit][value="1"]').click()
    expect(host.locator("#place-0.free")).to_be_visible()
    sheet.get_by_label("Choose a password").fill(PASSWORD)
    sheet.get_by_role("button", name="Sign up and sit").click()
    expect(host.locator("#place-2")).to_contain_text(name)
    assert sitters(table)[2] == name

    if has_scripts:
        wait_until_live(friend)
        friend.goto("about:blank")
        expect(host.locator("#place-2.awaited")).to_contain_text("Away")
