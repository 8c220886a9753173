"""The same stacked deal, won by each means that a player may have."""

import pytest
from django.utils import translation
from django.utils.translation import gettext
from playwright.sync_api import expect

from games.engine.klondike.moves import parse_move
from games.klondike.display.words import label
from tests.browser.helpers import wait_for
from tests.browser.klondike.boards import EASY_LINE, PHONE, Board

pytestmark = pytest.mark.tour

FOCUS_IS_LOST = "document.activeElement === document.body"


def test_tapping_ends_in_an_automatic_win_that_survives_turning_the_phone_and_a_reload(phone):
    board = Board.dealt(phone, auto_play=True, sound=True)
    for name in ("QH", "JC", "S", "TD", "S"):
        board.tap(name)
        board.settle()
    board.tap("S")
    won = phone.get_by_role("heading", name="You won!")
    expect(won).to_be_focused()

    phone.set_viewport_size({"width": 640, "height": 360})
    wait_for(phone, ".ghost")
    wait_for(phone, ".result:not(.awaited)")
    expect(phone.locator(".result")).to_be_in_viewport(ratio=1)

    phone.reload()
    expect(won).to_be_in_viewport()
    expect(phone.locator(".foundation [data-card]")).to_have_count(52)
    phone.get_by_role("button", name="Replay this deal").tap()
    expect(board.figure("Moves")).to_have_text("0")


def test_a_game_is_won_in_kyrgyz(visit):
    with translation.override("ky"):
        won, again = gettext("You won!"), gettext("Replay this deal")
    assert won != "You won!"
    phone = visit(**PHONE, locale="ky-KG", reduced_motion="reduce")
    board = Board.dealt(phone, auto_play=True)
    expect(phone.locator("html")).to_have_attribute("lang", "ky")
    for name in ("QH", "JC", "S", "TD", "S"):
        board.tap(name)
        board.settle()
    board.tap("S")
    expect(phone.get_by_role("heading", name=won)).to_be_in_viewport()
    expect(phone.locator(".foundation [data-card]")).to_have_count(52)
    expect(phone.get_by_role("button", name=again)).to_be_visible()


def test_a_game_is_won_by_keyboard_alone_and_the_focus_is_never_lost(page):
    board = Board.dealt(page)
    opening = ["2 Space ArrowLeft Enter", "3 Enter", "d", "w Enter", "ArrowLeft Enter"]
    opening += ["w Space f Enter", "d", "w Enter", "6 Enter", "ArrowRight Enter", "u", "r"]
    for keys in [*opening, *(f"{column} Enter" for column in "4567" * 4 + "3567")]:
        board.press(keys)
        assert not page.evaluate(FOCUS_IS_LOST), keys
        board.settle()
        assert not page.evaluate(FOCUS_IS_LOST), keys
    assert board.stored() == [*EASY_LINE[:10], "undo", "redo", *EASY_LINE[10:]]

    board.press("Tab")
    expect(page.get_by_role("button", name="Finish the game")).to_be_focused()
    board.press("Enter")
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()


def test_a_game_is_won_by_a_screen_readers_means_alone(page):
    Board.dealt(page)
    heard = page.locator("[aria-live] > :last-child")
    expect(page.get_by_role("group", name="Column 2, 1 face down, 1 face up")).to_have_count(1)

    def activate(name):
        # As a screen reader does it: the focus and a click, with no pointer and no key.
        button = page.get_by_role("button", name=name, exact=True)
        button.evaluate("(button) => { button.focus(); button.click(); }")

    activate("queen of hearts")
    expect(heard).to_have_text("Queen of hearts to column 1. Turned up the seven of spades.")
    assert not page.evaluate(FOCUS_IS_LOST)
    for move in EASY_LINE[1:]:
        name = label(parse_move(move))
        activate(name)
        wait_for(page, "#game:not([data-busy])")
        assert heard.text_content().startswith(name)
        assert not page.evaluate(FOCUS_IS_LOST), name

    expect(page.get_by_role("group", name="Stock, 21 cards")).to_have_count(1)
    expect(page.get_by_role("group", name="Foundation of clubs, 6 cards")).to_have_count(1)
    activate("Finish the game")
    expect(heard).to_have_text("You won. All 52 cards are on the foundations.")
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()


def test_a_game_is_won_with_javascript_off(visit):
    page = visit(viewport=PHONE["viewport"], java_script_enabled=False)
    board = Board.dealt(page, auto_play=True)
    expect(page.get_by_role("button", name="Queen of hearts to column 1")).to_be_in_viewport()
    assert board.find("QH").bounding_box()["width"] >= 46
    for move in EASY_LINE:
        with page.expect_navigation():
            page.get_by_role("button", name=label(parse_move(move)), exact=True).press("Enter")
    assert board.stored() == EASY_LINE
    page.get_by_role("button", name="Finish the game").click()
    expect(page.get_by_role("heading", name="You won!")).to_be_in_viewport()
