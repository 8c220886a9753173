"""Screens, hands and settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.klondike.boards import Board

pytestmark = pytest.mark.tour

TALLEST = "2C 3C 4C 5C 6C 7C | KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"

INDEX_HEIGHT = 0.31
"""How far down a card its rank and suit reach, in card widths."""

OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""


@pytest.mark.parametrize(
    ("width", "height", "has_touch"),
    [(360, 640, True), (640, 360, True), (1280, 800, False), (2560, 1440, False)],
)
def test_the_tallest_column_fits_and_can_be_read_in_either_hand(visit, width, height, has_touch):
    page = visit({"width": width, "height": height}, has_touch=has_touch, reduced_motion="reduce")
    columns = ["KD", "8C | QD", "9C TC | JD", "", "QC | 9D 8S", "KC", TALLEST]
    board = Board.showing(
        page, *columns, stock="KH", waste="4D 5D TD", home="3D AC AH", rules="relaxed-3"
    )
    stock_sides = []
    for hand in ("false", "true"):
        page.evaluate("(hand) => (document.documentElement.dataset.left_hand = hand)", hand)
        assert page.evaluate(OVERFLOW) == [0, 0]
        felt = board.boxes(".felt")[0]
        for face in board.boxes(".pile .face"):
            assert felt["left"] <= face["left"] < face["right"] <= felt["right"] <= width
            assert felt["top"] <= face["top"] < face["bottom"] <= felt["bottom"] <= height
        run = board.boxes(".column:last-child [data-card] .face")
        assert run[0]["width"] >= 46
        assert run[1]["top"] - run[0]["top"] >= INDEX_HEIGHT * run[0]["width"]
        stock_sides.append("left" if board.spot("S")[0] < width / 2 else "right")
    assert stock_sides == (["right", "left"] if has_touch else ["left", "right"])


def test_settings_take_effect_at_once_and_follow_the_player_to_another_device(page, visit):
    board = Board.dealt(page, auto_play=True)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings", exact=True).click()

    def choose(name):
        with page.expect_response("**/settings/"):
            page.locator("#settings").get_by_text(name, exact=True).click()

    choose("Vegas")
    expect(board.figure("Vegas")).to_be_visible()
    expect(board.figure("Score")).to_be_hidden()
    for name in ("Left-handed", "Calm mode", "Automatic play"):
        choose(name)
    board.press("Escape Escape")

    elsewhere = visit(reduced_motion="reduce", storage_state=page.context.storage_state())
    for each in (board, Board(elsewhere, board.game)):
        assert each.spot("S") > each.spot("W")
        expect(each.figure("Time")).to_be_hidden()
        expect(each.figure("Vegas")).to_be_hidden()
    board.click("QH")
    assert board.stored() == ["QH>1"]


def test_finishing_is_offered_only_when_automatic_play_has_not_already_tried(page):
    Board.showing(page, "KS", stock="2C", auto_play=True)
    finish = page.get_by_text("Finish the game")
    expect(finish).to_be_hidden()
    page.evaluate("document.documentElement.dataset.auto_play = false")
    expect(finish).to_be_visible()


@pytest.mark.parametrize(("motion", "is_animated"), [("reduce", False), ("no-preference", True)])
def test_cards_fly_unless_the_player_prefers_stillness(visit, motion, is_animated):
    page = visit(reduced_motion=motion)
    board = Board.showing(page, "KS", stock="KH", home="QS QH KD KC")
    page.evaluate("""() => {
      const { animate } = Element.prototype;
      window.isAnimated = false;
      Element.prototype.animate = function (...options) {
        isAnimated = true;
        return animate.apply(this, options);
      };
    }""")
    for keys in ("1 Enter", "d", "w Enter"):
        board.press(keys)
        board.settle()
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()
    assert page.evaluate("isAnimated") == is_animated
