"""axe-core looks at every page, in both themes, for faults under WCAG 2.2 AA."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from accounts.models import User
from games.allfours.talk import chat
from games.ids import new_id
from tests.browser.allfours.tables import PHONE, make, play_first_offer, seated, whose_turn
from tests.browser.helpers import log_in
from tests.games.allfours.tables import waiting_table

pytestmark = pytest.mark.tour

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
PUBLIC = [
    "/",
    "/klondike/",
    "/klondike/rules/",
    "/klondike/races/",
    "/allfours/",
    "/allfours/rules/",
    "/allfours/fair/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/inactive/",
    "/history/",
    "/statistics/",
    "/achievements/",
    "/no-such-page/",
]
PRIVATE = [
    "/",
    "/allfours/",
    "/friends/",
    "/history/",
    "/statistics/",
    "/achievements/",
    "/leaderboard/",
    "/accounts/settings/",
    "/accounts/password/change/",
    "/accounts/logout/",
]


@pytest.fixture(params=["light phone", "dark desktop"])
def page(request, visit):
    theme, device = request.param.split()
    viewport = PHONE if device == "phone" else {"width": 1280, "height": 800}
    return visit(viewport=viewport, color_scheme=theme, reduced_motion="reduce")


def assert_accessible(page):
    found = Axe().run(page, options={"runOnly": TAGS, "resultTypes": ["violations"]})
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_pages_for_a_visitor(site, page):
    for path in PUBLIC:
        page.goto(site.url + path)
        assert_accessible(page)


def test_klondike_and_the_pages_of_an_account(site, page):
    log_in(page, f"reader-{new_id()}")
    page.goto(site.url)
    page.get_by_role("button", name="Draw 3, unlimited passes").last.click()
    page.get_by_role("button", name="Draw", exact=True).click()
    page.wait_for_selector(".waste [data-card]")
    assert_accessible(page)
    for sheet in ("menu", "settings", "keys", "new-game"):
        page.locator(f'[href="#{sheet}"]').dispatch_event("click")
        assert_accessible(page)
    page.get_by_role("button", name="Give up").click()
    page.wait_for_selector(".result")
    assert_accessible(page)
    page.locator(".result").get_by_role("button", name="New deal").click()
    page.wait_for_selector("#board:not([data-over])")
    for path in PRIVATE:
        page.goto(site.url + path)
        assert_accessible(page)


def test_all_fours_from_the_waiting_table_to_the_result(site, page):
    host = User.objects.create_user(f"host-{new_id()}")
    page.goto(site.url + waiting_table(host).get_absolute_url())
    assert_accessible(page)
    page.get_by_role("button", name="Sit here").first.click()
    assert_accessible(page)

    seated(site, [page], kick="6S", score=(13, 3), south="AS 2S KH QH 4C 5D")
    assert_accessible(page)
    make(page, "stand")
    make(page, "4C")
    whose_turn([page])
    assert_accessible(page)
    page.get_by_role("button", name="Last trick").click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    while whose_turn([page]):
        play_first_offer(page)
    assert_accessible(page)
    page.get_by_role("link", name="Review").click()
    page.wait_for_selector(".graph", timeout=60_000)
    assert_accessible(page)


def test_a_hosts_table_and_its_chat(site, page):
    table = waiting_table(log_in(page, f"host-{new_id()}"), signs=True, rated=False, clock=60)
    chat.say(User.objects.create_user(f"guest-{new_id()}"), table, "Hello")
    page.goto(f"{table.get_absolute_url()}options/")
    assert_accessible(page)
    page.goto(table.get_absolute_url())
    page.wait_for_selector("#chat li", state="attached")
    for sheet in ("invite", "chat"):
        page.locator(f'[href="#{sheet}"]').dispatch_event("click")
        assert_accessible(page)
