"""Every input ends in the server's board, or in the last good one and a message."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.allfours.tables import make, score_on, seated, wait_until_live
from tests.browser.bad_network import HURRY, JUNK_ANSWERS, LISTEN, BadNetwork
from tests.browser.helpers import intercept, wait_for
from tests.browser.klondike.boards import EASY_LINE, Board
from tests.games.allfours.tables import HANDS, reread, state_of

pytestmark = pytest.mark.tour

SOCKET = re.compile("/socket/")


@pytest.fixture
def page(visit):
    return visit(reduced_motion="reduce")


def hurry(page):
    page.add_init_script(f"{HURRY}; {LISTEN}")


def spoil_posts(page, url):
    """Gives a dict: while it is filled, it is the answer to each post."""
    junk = {}

    def answer(route):
        is_spoiled = junk and route.request.method == "POST"
        return route.fulfill(**junk) if is_spoiled else route.continue_()

    intercept(page, url, answer)
    return junk


def wait_to_be_told(page):
    page.wait_for_function("() => told.splice(0).length")


def test_klondike_keeps_its_board_and_says_so_whatever_comes_in_its_place(page):
    hurry(page)
    board = Board.dealt(page)
    unchanged = {"body": page.evaluate("document.getElementById('board').outerHTML")}
    junk = spoil_posts(page, page.url)
    for answer in [*JUNK_ANSWERS.values(), unchanged]:
        junk.update(answer)
        board.press("2 Enter")
        wait_to_be_told(page)
        assert (board.stored(), board.cards_in("2")) == ([], "QH"), answer
        junk.clear()
    board.press("2 Enter")
    assert board.stored() == ["QH>1"]


def test_all_fours_gives_the_card_back_and_says_so_whatever_answers_a_post(site, page):
    hurry(page)
    page.route_web_socket(SOCKET, lambda socket: socket.close())
    table = seated(site, [page], **HANDS)
    make(page, "stand")
    junk = spoil_posts(page, page.url)
    for answer in JUNK_ANSWERS.values():
        junk.update(answer)
        make(page, "AH")
        wait_to_be_told(page)
        expect(page.locator("[data-my-turn] .hand .card")).to_have_count(6)
        junk.clear()
    make(page, "AH")
    expect(page.locator("[data-my-turn] .hand .card")).to_have_count(5)
    assert reread(table).game.log.filter(seat=0).count() == 2


def test_the_board_that_a_new_socket_brings_does_not_answer_a_lost_move(site, page):
    def relay(browser):
        server = browser.connect_to_server()
        browser.on_message(lambda sent: browser.close() if "AH" in sent else server.send(sent))

    page.route_web_socket(SOCKET, relay)
    seated(site, [page], **HANDS)
    wait_until_live(page)
    make(page, "stand")
    held = []
    intercept(page, page.url, lambda route: held.append(route), times=1)
    with page.expect_request(page.url):
        make(page, "AH")
    wait_until_live(page)
    expect(page.locator(".trick .card")).to_have_count(1)
    held.pop().continue_()
    expect(page.locator("[data-my-turn] .hand .card")).to_have_count(5)


def test_a_database_that_is_away_for_a_moment_only_delays_a_move(page):
    board = Board.dealt(page)
    junk = spoil_posts(page, page.url)
    junk.update(status=503, content_type="text/plain", body="The database is away.")
    board.press("d")
    expect(page.locator("#offline")).to_contain_text("The database is away.")
    junk.clear()
    assert board.stored() == ["draw"]


def test_a_line_of_chat_that_a_proxy_answers_comes_back_and_the_others_stay(site, page, visit):
    seated(site, [page, visit()], **HANDS)
    field = page.get_by_label("Say something")
    field.fill("one")
    field.press("Enter")
    expect(page.locator("#chat [data-line]")).to_have_count(1)
    spoil_posts(page, "**/chat/").update(JUNK_ANSWERS["html 200"])
    field.fill("two")
    field.press("Enter")
    expect(page.locator("#chat .notice")).to_contain_text("could not be read")
    expect(field).to_have_value("two")
    expect(page.locator("#chat [data-line]")).to_have_count(1)


@pytest.mark.parametrize("game", ["klondike", "allfours"])
def test_a_hint_with_no_connection_says_so_and_comes_when_there_is_one(site, page, game):
    if game == "klondike":
        Board.dealt(page)
    else:
        seated(site, [page], **HANDS)
    is_down = [True]
    asked = re.compile("/(hint|seats)/")
    intercept(page, asked, lambda route: route.abort() if is_down else route.continue_())
    page.locator(".tool:visible", has_text="Hint").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    is_down.clear()
    wait_for(page, ".tip, .coach")
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_klondike_is_won_through_a_bad_network(page):
    network = BadNetwork(page, seed=1)
    board = Board.dealt(page)
    version = "Number(document.forms.board.elements.version.value)"
    # In one step, since a board may arrive at any moment.
    press_next = f"""(line) => {{
      const [at, form] = [{version}, document.forms.board];
      if ("over" in form.dataset) return null;
      told.length = 0;
      form.requestSubmit(form.querySelector(line[at] ? `[value="${{line[at]}}"]` : ".finish"));
      return at;
    }}"""
    while (at := page.evaluate(press_next, EASY_LINE)) is not None:
        network.wait_until("!document.querySelector('#game[data-busy]')")
        assert page.evaluate(f"{version} > {at} || told.length > 0")
    network.mend()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert board.stored()[: len(EASY_LINE)] == EASY_LINE
    assert network.has_spoiled("http")


def play_out_through(network, site, page):
    network.is_bad = True
    table = seated(site, [page], rules={"target": 7}, **HANDS)
    offer = "document.querySelector('[data-my-turn] [name=move]')"
    version = "document.querySelector('#board [name=version]').value"
    ready = f"document.querySelector('.result') ? 'over' : {offer} && {version}"
    while (at := network.wait_until(ready)) != "over":
        page.evaluate(f"told.length = 0; {offer}?.click()")
        assert network.wait_until(ready) != at or page.evaluate("told.length > 0")
    network.mend()
    assert score_on(page) == list(state_of(table).score)


def test_all_fours_is_played_out_through_a_bad_network(site, page):
    network = BadNetwork(page, seed=2, clean=8)
    # A game can be over in one hand, before it has met every fault.
    for _ in range(12):
        play_out_through(network, site, page)
        if network.has_spoiled("up", "down", "http"):
            return
    pytest.fail(f"Some fault never came up: {network.done}")
