import pytest

from accounts.models import User
from games.ids import new_id
from games.leaderboard.pages.listing import ROWS
from tests.browser.allfours.tables import PHONE
from tests.browser.conftest import DESKTOP
from tests.browser.helpers import log_in
from tests.browser.test_accessibility import assert_accessible
from tests.games.leaderboard.results import all_fours, klondike

BOARD = "/leaderboard/klondike/fastest/?rules=classic-1&deal=hard"
CLIPPED = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"


def pages_of(name):
    own = (f"/players/{name}/", "/statistics/", "/achievements/")
    return (*own, "/leaderboard/", "/leaderboard/klondike/", f"{BOARD}&page=mine")


@pytest.fixture(scope="module")
def slowest(site):
    """The last of more players than a page holds. The name is as wide as one can be."""
    tag = new_id()
    field = [
        User.objects.create_user(f"{number}{tag}".ljust(30, "W")) for number in range(ROWS + 1)
    ]
    for seconds, player in enumerate(field, 3600):
        klondike(player, seconds=seconds, preset="classic-1", category="hard")
    for won in (False, True):
        klondike(field[-1], won, seconds=4000, preset="classic-1", category="hard")
    all_fours(field[-2:], field[:2])
    all_fours(field[:2], field[-2:])
    return field[-1].username


@pytest.mark.tour
@pytest.mark.parametrize(("theme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_boards_and_profiles_are_accessible_and_fit(visit, slowest, theme, viewport):
    page = visit(viewport=viewport, color_scheme=theme, reduced_motion="reduce")
    log_in(page, slowest)
    for path in pages_of(slowest):
        page.goto(path)
        assert_accessible(page)
        assert page.locator(".panel").evaluate_all(CLIPPED) == 0


@pytest.mark.tour
def test_nothing_is_cut_off_on_the_smallest_phone_with_text_twice_the_size(visit, slowest):
    page = visit(viewport={"width": 320, "height": 568})
    log_in(page, slowest)
    for path in pages_of(slowest):
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.locator("main, .panel").evaluate_all(CLIPPED) == 0, path


def test_without_scripts_the_readers_row_stays_in_view_and_leads_to_their_page(visit, slowest):
    page = visit(viewport=PHONE, java_script_enabled=False, reduced_motion="reduce")
    log_in(page, slowest)
    page.goto("/leaderboard/klondike/fastest/?rules=classic-1")
    page.get_by_role("button", name="Winnable, easy").click()
    page.get_by_role("link", name="Winnable, hard").click()
    page.wait_for_url(f"**{BOARD}")
    pinned = page.locator("tfoot").bounding_box()
    assert pinned["y"] + pinned["height"] == pytest.approx(PHONE["height"], abs=1)
    page.get_by_role("link", name="Go to your place").click()
    assert page.locator("#mine .rank").inner_text() == str(ROWS + 1)
