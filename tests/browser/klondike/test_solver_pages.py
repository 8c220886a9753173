"""Hints, reviews, dailies, challenges and imports, with the real solver. axe looks at each."""

import json

import pytest
from playwright.sync_api import expect

from games.ai.klondike.warm_up import warm_up
from games.engine.cards import write_cards
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import daily
from games.klondike.models import Daily
from games.shuffle import shuffled_pack
from tests.browser.klondike.boards import EASY_PACK, PHONE, Board, SlowServer
from tests.browser.test_accessibility import assert_accessible
from tests.games.klondike.dealt import endgame

pytestmark = pytest.mark.tour


@pytest.fixture(autouse=True, scope="module")
def _compiled():
    """A worker's priority is low, so on a busy machine it could compile for minutes."""
    warm_up()


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def test_a_hint_a_lost_position_and_the_way_back(page):
    board = Board.dealt(page, "classic-1", endgame(), category="random")
    board.press("s")
    expect(page.get_by_role("link", name="No, thanks")).to_be_focused()
    board.press("Shift+Tab Enter")
    expect(page.locator(".stock .hinted")).to_be_visible()
    expect(page.locator("#standing")).to_contain_text("With help")
    expect(page.locator("#standing")).to_be_visible()

    board.press("d")
    expect(page.locator("#advice")).to_contain_text("Move the 10♠ to its foundation")
    board.press("Escape d d")
    expect(page.get_by_role("heading", name="No moves left")).to_be_visible()
    assert_accessible(page)
    press(page, "Menu")
    page.get_by_label("Check after every move").click()
    press(page, "Take me back 2 moves")
    expect(page.locator("#advice")).to_contain_text("You can still win")
    assert board.cards_in("W") == "TS"
    assert_accessible(page)


def test_best_move_follows_the_game_and_the_plot_leads_to_the_mistake(visit):
    page = visit(**PHONE, reduced_motion="reduce")
    board = Board.dealt(page, "classic-1", endgame())
    press(page, "Best move", "link")
    expect(page.locator(".stock .hinted")).to_be_visible()
    board.press("d")
    expect(page.locator("#advice")).to_contain_text("Move the 10♠ to its foundation")
    board.press("d d")
    expect(page.locator("#advice")).to_contain_text("nothing left to do")
    press(page, "End and review")
    page.locator(".graph").click(position={"x": 3, "y": 9})
    expect(page.locator(".status")).to_contain_text("Move 0 of 3")
    press(page, "Try again from here")
    expect(page.locator("#standing")).to_contain_text("Casual")


def test_a_stale_tab_catches_up_and_answers_and_close_stays_in_its_place(page):
    board = Board.dealt(page, "classic-1", endgame())
    other = page.context.new_page()
    in_other = Board(other, board.game)
    in_other.press("d")
    assert in_other.stored() == ["draw"]
    other.close()
    board.press("b")
    expect(page.locator("#advice")).to_contain_text("Move the 10♠ to its foundation")
    assert board.cards_in("W") == "TS"
    close = board.boxes("#advice .round")
    page.locator("#advice p").evaluate("(words) => words.replaceChildren('…')")
    assert board.boxes("#advice .round") == close


def test_best_move_waits_for_slow_moves_has_ways_out_and_guides_again_after_an_undo(page):
    board = Board.dealt(page, "classic-1", endgame())
    slow = SlowServer(board)
    board.press("d d d b")
    slow.catch_up()
    expect(page.locator("#advice")).to_contain_text("nothing left to do")
    way_out = page.get_by_role("button", name="End and review")
    expect(way_out).to_have_count(1)
    page.locator(".stuck summary").click()
    expect(page.locator("#advice").locator(way_out)).to_be_visible()
    board.press("u u")
    expect(page.locator("#advice")).to_contain_text("Move the 10♠ to its foundation")


def test_a_review_finds_the_losing_move_and_plays_a_win(visit):
    page = visit(**PHONE, color_scheme="dark", reduced_motion="reduce")
    board = Board.dealt(page, "classic-1", endgame())
    board.press("d d d")
    press(page, "End and review")
    expect(page.locator("p.verdict")).to_contain_text("Move 2 lost the game")
    expect(page.locator(".status")).to_contain_text("Move 1 of 3")
    assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("#review-moves .mistake")).to_have_attribute("data-at", "2")
    assert_accessible(page)
    board.press("End ArrowLeft")
    expect(page.locator(".status")).to_contain_text("Move 2 of 3")
    page.get_by_role("slider").fill("1")
    expect(board.find("TS")).to_be_visible()
    press(page, "Watch a win", "link")
    expect(page.locator(".foundation [data-card=TS]")).to_be_attached()
    board.press("End")
    expect(page.locator(".foundation [data-card]")).to_have_count(52)


def test_the_daily_is_played_from_its_calendar_and_its_result_can_be_shared(visit):
    pack = write_cards(shuffled_pack())
    Daily.objects.get_or_create(day=daily.today(), preset="classic-3", defaults={"pack": pack})
    page = visit(**PHONE, reduced_motion="reduce")
    page.goto("/klondike/daily/")
    page.get_by_role("button", name="Daily:").last.click()
    assert_accessible(page)
    press(page, "Play as a guest")
    page.get_by_role("button", name="New", exact=True).click()
    press(page, "Give up")
    expect(page.get_by_label("Your result, to share")).to_contain_text("0 of 52 cards")
    expect(page.locator(".result")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    press(page, "Calendar", "link")
    page.locator(".tabs a").last.click()
    expect(page.locator(".calendar a.lost")).to_have_count(1)
    assert_accessible(page)


def test_a_deal_is_uploaded_and_a_dealt_one_becomes_a_challenge(page, visit):
    page.goto("/klondike/import/")
    press(page, "Play it")
    expect(page.get_by_role("alert")).to_contain_text("Paste a deal")
    assert_accessible(page)
    record = json.dumps(Record(PRESETS["relaxed-1"], EASY_PACK).to_json()).encode("utf-16")
    file = {"name": "deal.json", "mimeType": "application/json", "buffer": record}
    page.get_by_label("Or a file").set_input_files(file)
    press(page, "Play it")
    expect(page.locator("#standing")).to_contain_text("Imported")

    Board.dealt(page)
    for name in ("New", "Give up", "Challenge a friend"):
        page.get_by_role("button", name=name, exact=True).click()

    friend = visit(**PHONE, color_scheme="dark", reduced_motion="reduce")
    friend.goto(page.get_by_label("Send this link").input_value())
    assert_accessible(friend)
    press(friend, "Play this deal")
    expect(friend.get_by_role("button", name="queen of hearts", exact=True)).to_be_visible()
