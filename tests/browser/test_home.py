"""The home page, the daily's calendar and challenges, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.ids import new_id
from games.klondike.contests import challenges
from tests.browser.helpers import log_in
from tests.browser.test_accessibility import assert_accessible
from tests.games.allfours.tables import started_table
from tests.games.klondike.dealt import easy_game, make_moves, won_game

PHONE = {"width": 360, "height": 640}
CUT_OFF = """[...document.querySelectorAll(".panel")]
  .filter((panel) => panel.scrollWidth > panel.clientWidth).map((panel) => panel.innerText)"""


def test_a_phone_shows_both_games_then_the_one_to_continue_and_local_times(site, visit):
    page = visit(viewport=PHONE, timezone_id="America/Port_of_Spain", locale="en-GB")
    easy_game(log_in(page, f"player-{new_id()}"))
    page.clock.install()
    page.goto("/")
    for name in ("Play Klondike", "Play All Fours"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Continue Klondike")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-countdown]")).to_have_text(re.compile(r"\d:\d\d:\d\d, at 20:00"))
    page.clock.fast_forward("24:00:01")
    expect(page.get_by_role("link", name="The new deals are ready")).to_be_visible()


@pytest.mark.tour
@pytest.mark.parametrize(("theme", "text_size"), [("light", 32), ("dark", 16)])
def test_the_pages_are_accessible_and_whole_on_the_smallest_phone(site, visit, theme, text_size):
    page = visit(viewport={"width": 320, "height": 568}, color_scheme=theme)
    sizes = {"fontSizes": {"standard": text_size}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    player, friend = log_in(page, f"player-{new_id()}"), User.objects.create_user(new_id())
    challenge = challenges.issue(player, won_game(player))
    make_moves(friend, challenges.accept(friend, challenge), "AS>F", auto_play=True)
    started_table([player])
    easy_game(player)
    lists = ["/", "/klondike/daily/", "/klondike/challenges/"]
    for path in (*lists, challenge.get_absolute_url(), "/unfinished/"):
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate(CUT_OFF) == [], path
    page.get_by_role("button", name="Dismiss").first.click()
    expect(page.get_by_role("heading", name="Dismiss this game?")).to_be_visible()
    assert_accessible(page)
