"""Faults that players have reported of other programs.

A tall column and the left hand are in test_layout.py, and a win that is lost by turning the
phone is in test_whole_game.py. "No moves" shown wrongly and hints that circle are in
tests/games/klondike/help/test_advice.py, and a change of rules in test_new.py beside it.
"""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.models import Game
from tests.browser.helpers import wait_for
from tests.browser.klondike.boards import Board, stop_flights

pytestmark = pytest.mark.tour


def test_undoing_a_draw_of_three_restores_the_waste(page):
    board = Board.showing(page, "9C", stock="2C 3C 4C 5D 6D 8H", rules="relaxed-3")
    board.press("d d")
    board.settle()
    page.get_by_role("button", name="Undo").last.click()
    board.settle()
    assert board.cards_in("W") == "2C 3C 4C"
    expect(board.find("8H")).to_have_count(0)
    board.press("d")
    board.settle()
    assert board.cards_in("W") == "5D 6D 8H"


def test_moving_an_ace_between_foundations_earns_nothing(page):
    board = Board.showing(page, "9C", home="AS", score="vegas")
    board.drag("AS", "FH")
    assert board.stored() == []
    assert board.cards_in("FS") == "AS"
    expect(board.figure("Vegas")).to_have_text("-47")


def test_the_stock_looks_spent_when_no_pass_is_left(page):
    board = Board.showing(page, "2D | 9C", stock="5D", rules="classic-3")
    again, spent = (page.locator(f'.stock svg:has([href$="#{n}"])') for n in ("again", "spent"))
    board.press("d")
    board.settle()
    expect(board.figure("Stock pass")).to_have_text("1/3")
    assert (again.is_visible(), spent.is_visible()) == (True, False)

    page.context.set_offline(True)
    board.press("d d d d")
    assert (again.is_visible(), spent.is_visible()) == (False, True)
    page.context.set_offline(False)
    board.click("S")
    expect(page.locator("#toasts")).to_contain_text("no passes through the stock left")
    expect(board.figure("Stock pass")).to_have_text("3/3")
    assert (again.is_visible(), spent.is_visible()) == (False, True)


def test_a_double_click_does_not_also_play_the_card_beneath(page):
    board = Board.showing(page, "3S 2H", home="2S AH")
    page.mouse.dblclick(*board.spot("2H"))
    assert board.stored() == ["2H>F"]


def test_quick_clicks_on_one_spot_each_play_a_card(page):
    board = Board.showing(page, "4S 3H 2S", home="AS 2H")
    x, y = board.spot("2S")
    page.mouse.click(x, y)
    # Slow for a double click, but the system may still count it as one.
    page.wait_for_timeout(400)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert board.stored() == ["2S>F", "3H>F"]


def test_automatic_play_leaves_a_card_that_was_taken_back(page):
    board = Board.showing(page, "KD | 3C", "2H", stock="9D 9S", home="AH", auto_play=True)
    board.press("d")
    assert board.stored() == ["draw", "2H>F"]
    board.drag("2H", "1")
    board.press("d")
    assert board.stored() == ["draw", "2H>F", "2H>1", "draw"]


def test_a_long_run_goes_to_the_legal_pile_that_it_overlaps_most(page):
    run = "QH JS TH 9S 8H 7S 6H 5S 4H 3S"
    board = Board.showing(page, f"2D | {run}", "", "5D", "KS", "KC")
    board.drag("QH", "3", across=0.3)
    board.settle()
    board.drag("QH", "5", across=-0.4)
    assert board.stored() == ["QH>4", "QH>5"]
    assert board.cards_in("5") == f"KC {run}"


def test_fast_taps_on_the_stock_only_draw(phone):
    board = Board.showing(phone, "2D | 9C", stock="8H 8D AS AH")
    carry_on = stop_flights(phone)
    for _ in range(4):
        board.tap("S")
        wait_for(phone, "#game:not([data-busy])")
    carry_on()
    assert board.stored() == ["draw"] * 4


def test_a_pause_hides_the_cards_and_takes_no_moves_while_the_time_runs_on(page):
    board = Board.dealt(page)
    board.press("3 p")
    expect(board.find("KS")).to_be_hidden()
    board.press("d")
    Game.objects.filter(pk=board.game.pk).update(started_at=F("started_at") - timedelta(hours=1))
    board.press("Escape")
    expect(board.find("JC")).to_be_focused()
    board.click("QH")
    assert board.stored() == ["QH>1"]
    expect(board.figure("Time")).to_contain_text("1:0")


def test_a_guest_who_leaves_the_page_finds_the_game_again(page):
    page.goto("/")
    page.get_by_role("button", name="Draw 3, unlimited passes").last.click()
    page.get_by_role("button", name="Draw", exact=True).click()
    expect(page.locator(".waste [data-card]")).to_have_count(3)
    left = page.locator(".piles").aria_snapshot()
    page.goto("/")
    page.get_by_role("link", name="Continue Klondike").click()
    page.wait_for_load_state()
    assert page.locator(".piles").aria_snapshot() == left


def test_quitting_a_deal_before_moving_is_a_ranked_loss(page):
    board = Board.dealt(page, category="random", deals="random")
    page.get_by_role("button", name="New", exact=True).click()
    expect(page.get_by_text("counts as a loss")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="New deal").click()
    assert board.game.results.values_list("ranked", "won").get() == (True, False)
