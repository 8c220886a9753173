"""The board on the smallest phone, with large text and the large index."""

import pytest
from playwright.sync_api import expect

from games.engine.klondike.rules import parse_rules
from games.ids import new_id
from games.klondike.play import dealing
from games.klondike.play.referee import REFEREE
from tests.browser.helpers import log_in
from tests.browser.klondike.boards import EASY_PACK, Board
from tests.browser.klondike.test_layout import TALLEST
from tests.browser.legible import SCREENS, assert_legible, faults_in, on_each
from tests.games.engine.positions import laid_out

pytestmark = pytest.mark.tour

SMALLEST = {"width": 320, "height": 568}
LARGE_INDEX_HEIGHT = 0.48
"""In card widths."""


@pytest.fixture
def page(visit):
    return visit(SMALLEST, has_touch=True, reduced_motion="reduce")


def test_the_large_index_can_be_read_down_the_tallest_column(page):
    columns = ["KD", "8C | QD", "9C TC | JD", "", "QC | 9D 8S", "KC", TALLEST]
    board = Board.showing(
        page, *columns, stock="KH", waste="4D 5D TD", home="3D AC AH", rules="relaxed-3"
    )
    small = board.find("KD").screenshot()
    page.evaluate("document.documentElement.dataset.index = 'large'")
    assert board.find("KD").screenshot() != small
    for screen in on_each(page):
        assert faults_in(page) == [], screen
        run = board.boxes(".column:last-child [data-card] .face")
        assert run[0]["width"] >= 40
        if screen.height > 320:
            assert run[1]["top"] - run[0]["top"] >= LARGE_INDEX_HEIGHT * run[0]["width"], screen


def test_no_moves_left_keeps_clear_of_the_cards_and_closes(page):
    board = Board.showing(page, "KD", "8C | 5D", "2C 3C 4C | 9S 8H 7S 6H 5C", "KC")
    for screen in on_each(page, SCREENS[:4]):
        lowest = max(face["bottom"] for face in board.boxes(".pile .face"))
        assert lowest <= board.boxes(".stuck")[0]["top"], screen
        assert faults_in(page) == [], screen
    restart = page.get_by_role("button", name="Restart", exact=True)
    expect(restart).to_be_visible()
    page.get_by_role("heading", name="No moves left").click()
    expect(restart).to_be_hidden()
    assert_legible(page, screens=SCREENS[:1])


def test_a_dailys_result_shows_new_deal_without_scrolling_and_cannot_be_paused(page):
    player = log_in(page, f"player-{new_id()}")
    game = dealing.deal(player, parse_rules("relaxed-1"), EASY_PACK, "daily")
    game.snapshot = REFEREE.dump(laid_out("KS", home="QS KH KD KC", rules="relaxed-1"))
    game.save()
    Board(page, game).tap("KS")
    sheet = page.locator(".result:not(.awaited)")
    expect(sheet.locator(".new-medals li")).to_have_count(4)
    for name in ("Copy result", "New deal"):
        expect(sheet.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Pause")).to_be_hidden()
    page.keyboard.press("p")
    expect(page.locator("#paused")).to_be_hidden()


def test_the_chosen_kind_of_deal_has_a_margin_round_its_name(page):
    page.goto("/klondike/")
    page.get_by_role("radio", name="Random").first.check()
    spare = page.locator("label:has([value=random])").first.evaluate(
        """(label) => {
          const word = new Range();
          word.selectNode(label.lastChild);
          return label.offsetWidth - word.getBoundingClientRect().width;
        }"""
    )
    assert 8 <= spare <= 40


def test_a_guest_chooses_large_text_and_cards_and_they_are_remembered(page):
    page.goto("/accounts/settings/")
    for name in ("Largest", "Large print"):
        with page.expect_response("**/settings/"):
            page.get_by_role("radio", name=name).check()
    page.goto("/")
    expect(page.locator("html")).to_have_css("font-size", "24px")
    expect(page.locator("html")).to_have_css("--large-index", "inline")
