import pytest
from playwright.sync_api import expect

from games.ids import new_id
from tests.browser.allfours.tables import make, play_out, score_on, wait_until_live
from tests.browser.helpers import log_in
from tests.games.allfours.tables import table_for_two

pytestmark = pytest.mark.tour

SMALL_PHONE = {"width": 320, "height": 568}

# The cards whose index is off the screen, under something else, or too small to tap.
OUT_OF_REACH = """(cards) => cards.filter((card) => {
  const { left, top } = card.getBoundingClientRect();
  return [[3, 3], [27, 3], [3, 21], [27, 21]].some(
    ([x, y]) => !card.contains(document.elementFromPoint(left + x, top + y)));
}).map((card) => card.dataset.card)"""


def test_two_people_play_a_game_with_a_hand_of_twenty_one_cards(site, visit):
    phone = visit(viewport=SMALL_PHONE, reduced_motion="reduce")
    desk = visit(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    pages = [phone, desk]
    table = table_for_two([log_in(page, f"two-{new_id(5)}") for page in pages], "9S 8S 7S 5S 4S 9H")
    for page in pages:
        page.goto(site.url + table.get_absolute_url())
    wait_until_live(*pages)
    make(phone, "beg")
    make(desk, "run")
    expect(phone.locator(".hand [name=move]")).to_have_count(21)
    assert phone.locator(".hand .card").evaluate_all(OUT_OF_REACH) == []
    assert phone.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]

    play_out(pages)
    mine, theirs = score_on(phone)
    assert score_on(desk) == [theirs, mine]
    expect(pages[mine < theirs].locator(".result h2")).to_have_text("Bullseye! You won.")


def test_the_score_has_room_for_a_name_on_a_small_phone(site, visit):
    phone = visit(viewport=SMALL_PHONE)
    users = [log_in(phone, f"two-{new_id(5)}"), log_in(visit(), "Shirley")]
    phone.goto(site.url + table_for_two(users).get_absolute_url())
    names = phone.locator(".slate dt")
    expect(names).to_have_count(2)
    assert names.evaluate_all("all => all.every((dt) => dt.scrollWidth <= dt.clientWidth)")
