"""A tap too many, a tap beside a sheet, and a page that was opened earlier."""

import pytest
from playwright.sync_api import expect

from games.ids import new_id
from tests.browser.allfours.tables import make, seated, wait_until_live
from tests.browser.helpers import intercept, log_in, wait_for
from tests.browser.klondike.boards import PHONE, Board
from tests.games.allfours.tables import HANDS, reread, waiting_table

pytestmark = pytest.mark.tour

OPEN = "[data-sheet][open]"


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_beside_a_sheet_only_closes_it_in_klondike_and_esc_closes_a_hint(visit):
    page = visit(**PHONE, reduced_motion="reduce")
    board = Board.dealt(page)
    for name in ("S", "QH"):
        page.get_by_role("button", name="Menu").tap()
        board.tap(name)
        expect(page.locator(OPEN)).to_have_count(0)
    board.tap("S")
    assert board.stored() == ["draw"]

    board.press("h")
    expect(page.locator(".tip")).to_be_visible()
    board.press("Escape")
    expect(page.locator(".tip")).to_have_count(0)


def test_a_tap_beside_a_sheet_only_closes_it_in_all_fours_and_esc_closes_the_chat(site, visit):
    page = visit(**PHONE, reduced_motion="reduce")
    table = seated(site, [page, visit()], **HANDS)
    make(page, "stand")
    wait_for(page, '[name=move][value="AH"]')
    spot = middle_of(page.locator(".hand .card").last)
    page.get_by_role("button", name="Menu").tap()
    page.touchscreen.tap(*spot)
    expect(page.locator(OPEN)).to_have_count(0)

    page.get_by_role("button", name="Chat").tap()
    expect(page.locator("#chat")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#chat")).to_be_hidden()
    assert page.locator(".hand .card").count() == 6
    assert reread(table).game.log.filter(seat=0).count() == 1


def test_the_hosts_menu_stays_open_while_someone_sits_down(visit):
    host, guest = visit(), visit()
    table = waiting_table(log_in(host, f"host-{new_id()}"))
    friend = log_in(guest, f"guest-{new_id()}")
    for page in (host, guest):
        page.goto(table.get_absolute_url())
    host.locator('[href="#chair-1"]').click()
    guest.locator('[name=sit][value="2"]').click()
    expect(host.locator(".chair.north")).to_contain_text(friend.username)
    expect(host.locator("#chair-1")).to_be_visible()


def test_a_double_tap_sends_one_request_though_the_first_is_already_answered(visit):
    page = visit()
    table = waiting_table(log_in(visit(), f"host-{new_id()}"))
    log_in(page, f"guest-{new_id()}")
    page.goto(table.get_absolute_url())
    wait_until_live(page)
    posts = []
    page.on("request", lambda sent: sent.url.endswith("/seats/") and posts.append(sent))
    # With its timers stopped, the page sees no time pass between the taps.
    page.evaluate("() => { window.setTimeout = () => {}; }")
    page.mouse.dblclick(*middle_of(page.locator('[name=sit][value="2"]')))
    expect(page.locator("[data-seated]")).to_have_count(1)
    page.mouse.click(*middle_of(page.locator('[name=sit][value="1"]')))
    page.evaluate("fetch('/healthz')")
    assert len(posts) == 1


def test_a_page_opened_before_a_log_in_still_deals(site, visit):
    page = visit()
    board = Board.dealt(page, category="random", deals="random")
    page.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": site.url}])
    page.get_by_role("button", name="New", exact=True).click()
    with page.expect_navigation() as dealt:
        page.get_by_role("button", name="New deal").click()
    assert dealt.value.ok
    assert board.game.public_id not in page.url


def test_a_setting_is_saved_alone_and_goes_back_if_it_cannot_be(visit):
    page = visit()
    player = log_in(page, f"player-{new_id()}")
    page.goto("/accounts/settings/")
    player.preferences = {"theme": "dark"}
    player.save()
    with page.expect_response("**/settings/"):
        page.get_by_label("Calm mode").check()
    player.refresh_from_db()
    assert player.preferences == {"theme": "dark", "calm": True}

    intercept(page, "**/settings/", lambda route: route.fulfill(status=200, body="Sign in"))
    page.get_by_label("Calm mode").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be saved")
    expect(page.get_by_label("Calm mode")).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-calm", "true")
