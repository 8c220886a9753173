import re

import pytest
from playwright.sync_api import expect

from games.allfours.models import find_table
from tests.browser.allfours.tables import (
    PHONE,
    WATCH,
    make,
    play_first_offer,
    seated,
    wait_until_live,
    whose_turn,
)

HANDS = {
    "south": "AS 2S KH QH 4C 5D",
    "east": "JS 3H 7C 8C 9D TD",
    "north": "4H 5H 9C TC 2D 3D",
    "west": "6H 7H JC QC 7D 8D",
}


@pytest.fixture
def four(visit):
    return [visit(viewport=PHONE) for _ in range(4)]


@pytest.mark.tour
def test_every_screen_sees_the_fourth_card_the_hang_jack_and_each_point(site, four):
    seated(site, four, **HANDS)
    wait_until_live(*four)
    for page in four:
        page.evaluate(WATCH)
    make(four[0], "stand")
    make(four[0], "AS")
    for _ in range(23):
        play_first_offer(whose_turn(four))

    for page, side in zip(four, ["south", "west", "north", "east"], strict=True):
        expect(page.locator("#board")).to_have_attribute("data-deals", "2")
        shown = page.evaluate("shown")
        lifts = [board for board in shown if board["phase"] == "gather"]
        assert [board["trick"] for board in lifts] == [4] * 6
        assert (lifts[0]["winning"], lifts[0]["banner"]) == (side, ["Hang Jack!"])
        points = ["High", "Low", "Hang Jack", "Game"]
        assert [b["count"] for b in shown if b["count"]] == [points[:n] for n in (1, 2, 3, 4)]


def test_each_kick_of_a_run_and_the_redeal_are_shown(site, four):
    seated(site, four, kick="9S 8S 7S")
    south, _, north, west = four
    wait_until_live(*four)
    north.evaluate(WATCH)
    expect(north.locator(".hand [data-card]")).to_have_count(0)
    make(south, "beg")
    expect(north.locator(".seat.north")).to_contain_text("I beg")
    make(west, "run")

    expect(north.locator("#board")).to_have_attribute("data-deals", "2")
    shown = north.evaluate("shown")
    assert [board["kicks"] for board in shown[:4]] == [1, 2, 3, 1]
    assert "The pack ran out" in shown[2]["prompt"]


def test_a_dimmed_card_says_why_and_the_tab_marks_the_turn(site, four):
    seated(site, four, **HANDS)
    south, east, *_ = four
    make(south, "stand")
    make(south, "KH")
    expect(east).to_have_title(re.compile("Your turn"))
    expect(south).not_to_have_title(re.compile("Your turn"))
    expect(east.locator(".hand .card").first).to_have_class(re.compile("trump"))
    expect(east.locator(".hand [name=move]")).to_have_count(2)

    east.locator('.hand [data-card="TD"]').click(position={"x": 12, "y": 20}, force=True)
    expect(east.locator("#toasts")).to_have_text("Hearts were led: play a heart or a trump.")
    expect(east.locator(".hand .card")).to_have_count(6)


def test_the_last_trick_can_be_looked_at(site, visit):
    page = visit()
    seated(site, [page], **HANDS)
    make(page, "stand")
    make(page, "AS")
    expect(page.locator("[data-my-turn] .hand .card")).to_have_count(5)
    page.get_by_role("button", name="Last trick").click()
    looked = page.get_by_role("dialog", name="Last trick")
    expect(looked.get_by_role("img")).to_have_count(4)
    expect(looked.locator(".won").get_by_role("img")).to_have_accessible_name("ace of spades")


def test_a_fatal_gift_takes_a_second_tap(site, four):
    seated(site, four, score=(13, 2), **HANDS)
    west = four[3]
    make(four[0], "beg")
    west.get_by_text("Give one", exact=True).click()
    expect(west.get_by_text("That point would win them the game.")).to_be_visible()
    west.get_by_role("button", name="Give it anyway").click()
    expect(west.locator(".result h2")).to_have_text("Dem won the game.")


def test_a_player_who_drops_in_mid_trick_comes_back_to_the_current_board(site, four):
    seated(site, four, **HANDS)
    south, east, north, _ = four
    wait_until_live(*four)
    make(south, "stand")
    make(south, "KH")
    expect(north.locator(".trick .card")).to_have_count(1)
    north.context.set_offline(True)
    expect(north.locator("#offline")).to_be_visible()
    make(east, "3H")
    expect(south.locator(".trick .card")).to_have_count(2)

    north.context.set_offline(False)
    wait_until_live(north)
    expect(north.locator("#offline")).to_be_hidden()
    make(north, "4H")
    expect(south.locator(".trick .card")).to_have_count(3)


def test_a_player_with_no_socket_at_all_can_play(site, visit):
    page = visit()
    page.route_web_socket(re.compile("socket"), lambda socket: socket.close())
    table = seated(site, [page], **HANDS)
    make(page, "stand")
    make(page, "AS")
    expect(page.locator("[data-my-turn] .hand .card")).to_have_count(5)
    assert find_table(pk=table.pk).game.log.filter(seat=0).count() == 2


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (768, 1024), (1280, 800), (2560, 1440)])
def test_twelve_cards_fit_with_every_index_showing(site, visit, size):
    page = visit(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    seated(site, [page], kick="9S 8S 7H", west="2C 3C 4C 2D 3D 4D")
    make(page, "beg")
    expect(page.locator("[data-my-turn] .hand .card")).to_have_count(12)

    covered = page.locator(".hand .card").evaluate_all("""(cards) => cards.filter((card) => {
      const { x, y, width } = card.firstElementChild.getBoundingClientRect();
      const index = [[0.08, 0.06], [0.55, 0.28]].map(([a, b]) => [x + a * width, y + b * width]);
      return index.some((point) => document.elementFromPoint(...point)?.closest(".card") !== card);
    }).map((card) => card.dataset.card)""")
    assert covered == []
    scrolled = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert tuple(scrolled) == size
