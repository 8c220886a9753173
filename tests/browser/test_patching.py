"""A new board changes only what differs, so what the player has in hand outlasts it."""

import pytest
from playwright.sync_api import expect

from games.allfours.table import seating
from games.ids import new_id
from tests.browser.allfours.tables import make, seated, wait_until_live
from tests.browser.helpers import log_in
from tests.browser.klondike.boards import EASY_LINE, Board, SlowServer
from tests.games.allfours.tables import HANDS, waiting_table, won_by

pytestmark = pytest.mark.tour

# Notes each time that the focus leaves an element, however briefly.
COUNT_BLURS = """() => {
  window.blurs = 0;
  addEventListener("focusout", () => blurs++);
}"""

# After each board, notes a back that is unlike the rest or ever had a face, and an id used twice.
CHECK_CARDS = """() => {
  window.faults = [];
  window.boards = 0;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = new WeakMap();
  function check() {
    if (new Set(all("#board .down").map((back) => back.outerHTML)).size > 1) faults.push("unlike");
    if (new Set(all("[id]").map(({ id }) => id)).size < all("[id]").length) faults.push("twice");
    for (const card of all("#board :is(.down, [data-card])")) {
      const name = card.dataset.card ?? "back";
      if (card.id !== (card.dataset.card ? `card-${name}` : "")) faults.push(`id of ${name}`);
      if ((names.get(card) ?? name) !== name) faults.push(`${names.get(card)} became ${name}`);
      names.set(card, name);
    }
  }
  check();
  document.addEventListener("board-shown", () => { boards++; check(); });
}"""

# Where the piles on the page differ from those that the server would send now.
COMPARE_PILES = """async () => {
  const html = await fetch(location, { headers: { "HX-Request": "true" } }).then((a) => a.text());
  const fresh = new DOMParser().parseFromString(html, "text/html");
  return [".stock", ".foundations", ".columns", ".moves"].filter(
    (part) => !fresh.querySelector(part).isEqualNode(document.querySelector(part)),
  );
}"""


def test_klondike_patches_add_up_to_the_servers_board_and_backs_stay_alike(visit):
    page = visit(reduced_motion="reduce")
    board = Board.dealt(page)
    page.evaluate(CHECK_CARDS)
    moves = [*EASY_LINE[:4], "undo", "undo", "undo", "redo"]
    for move in moves:
        page.evaluate("(move) => document.querySelector(`[value='${move}']`).click()", move)
        board.settle()
        if page.locator("#undo-question[open]").count():
            page.locator('#undo-question [value="on"]').dispatch_event("click")
            page.wait_for_function("() => !document.getElementById('undo-question').open")
            board.settle()
        assert page.evaluate(COMPARE_PILES) == []
    assert page.evaluate("boards") >= len(moves)
    assert page.evaluate("faults") == []


def test_all_fours_backs_stay_alike_through_a_trick(site, visit):
    page = visit(reduced_motion="reduce")
    seated(site, [page], **HANDS)
    page.evaluate(CHECK_CARDS)
    make(page, "stand")
    make(page, "AH")
    expect(page.locator("[data-my-turn] .hand .card")).to_have_count(5)
    assert page.evaluate("boards") > 1
    assert page.evaluate("faults") == []


def test_the_focus_and_a_dragged_card_stay_on_one_element_in_klondike(visit):
    page = visit(reduced_motion="reduce")
    board = Board.showing(page, "2D | 8H 7S", "9C", stock="KD")
    server = SlowServer(board)
    board.press("d")
    board.pick_up("8H")
    card = board.find("8H").element_handle()
    card.focus()
    page.evaluate(COUNT_BLURS)
    server.catch_up()
    board.settle()
    assert board.cards_in("W") == "KD"
    assert card.evaluate("(card) => card.matches('.lifted:focus') && card.tabIndex === 0")
    assert page.evaluate("blurs") == 0
    board.drop_on("2")
    assert board.stored() == ["draw", "8H>2"]


def test_the_focus_a_press_and_a_half_typed_line_outlast_the_others_moves(site, visit):
    pages = south, east, north = [visit(reduced_motion="reduce") for _ in range(3)]
    seated(site, pages, **HANDS)
    wait_until_live(*pages)
    make(south, "stand")
    north.locator(".hand #card-AS").focus()
    north.evaluate(COUNT_BLURS)
    east.locator(".hand #card-2H").hover(position={"x": 12, "y": 30}, force=True)
    east.mouse.down()
    make(south, "AH")
    line = south.get_by_label("Say something")
    line.press_sequentially("half a th")
    expect(east.locator("[data-my-turn]")).to_be_attached()
    east.mouse.up()

    for page in (north, south):
        expect(page.locator(".trick .card")).to_have_count(2)
    expect(north.locator(".hand #card-AS")).to_be_focused()
    assert north.evaluate("blurs") == 0
    south.keyboard.type("ought")
    expect(line).to_have_value("half a thought")


def test_an_open_question_keeps_its_focus_until_the_person_it_is_about_leaves(visit):
    host = visit()
    table = waiting_table(log_in(host, f"host-{new_id()}"))
    guest = visit()
    seating.sit(log_in(guest, f"guest-{new_id()}"), table, 2)
    for page in (host, guest):
        page.goto(table.get_absolute_url())
    for name in ("Arrange", "Free this seat"):
        host.get_by_role("button", name=name, exact=True).click()
    confirm = host.get_by_role("button", name="Free the seat")
    confirm.focus()
    newcomer = log_in(other := visit(), f"other-{new_id()}")
    other.goto(table.get_absolute_url())
    other.locator('[name=sit][value="1"]').click()
    expect(host.locator(".chairs")).to_contain_text(newcomer.username)
    expect(confirm).to_be_focused()

    guest.locator("[name=free]").click()
    expect(host.locator("#board dialog[open]")).to_have_count(0)


def test_a_result_takes_the_focus_only_once(site, visit):
    south, east = visit(), visit()
    won_by(0, seated(site, [south, east], **HANDS))
    for page in (south, east):
        page.reload()
    replay = south.locator(".result").get_by_role("link", name="Replay")
    replay.focus()
    east.get_by_role("button", name="Rematch").click()
    expect(south.locator(".result .asked")).to_be_visible()
    expect(replay).to_be_focused()
