"""The controls around the board: what asks first, and what follows a change to the table."""

import pytest
from playwright.sync_api import expect

from games import store
from games.ai.allfours.bots import Level
from games.allfours.play.auto_moves import stand_in_move, table_step
from games.allfours.play.referee import REFEREE
from games.allfours.table import seating
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from games.engine.allfours.story import Happening
from games.ids import new_id
from tests.browser.allfours.tables import PHONE, wait_until_live
from tests.browser.helpers import log_in
from tests.games.allfours.tables import reread, sitters, started_table, waiting_table

pytestmark = pytest.mark.tour


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_free_seat_and_close_ask_first(visit):
    host, guest = visit(PHONE), visit()
    table = waiting_table(log_in(host, f"host-{new_id()}"))
    seating.sit(log_in(guest, f"guest-{new_id()}"), table, 2)
    host.goto(table.get_absolute_url())
    button(host, "Arrange").click()
    button(host, "Free this seat").click()
    expect(button(host, "Cancel")).to_be_focused()
    assert 2 in sitters(table)
    button(host, "Free the seat").click()
    expect(host.locator(".chair.north.free")).to_be_visible()

    button(host, "Close").click()
    button(host, "Keep it open").click()
    assert not reread(table).closed_at
    button(host, "Close").click()
    button(host, "Close the table").click()
    expect(host.locator("#board.shut")).to_be_visible()
    expect(host.locator("dialog[open]")).to_have_count(0)


def test_a_hint_against_experts_asks_first_and_only_once(visit):
    page = visit(PHONE)
    table = started_table([log_in(page, f"host-{new_id()}")], level=Level.EXPERT)
    page.goto(table.get_absolute_url())
    button(page, "Hint").click()
    button(page, "No hint").click()
    assert not reread(table).game.assisted
    button(page, "Hint").click()
    button(page, "Take the hint").click()
    expect(page.locator(".unless-hint-costs")).to_be_visible()
    expect(page.locator("#hint-question")).to_be_hidden()
    assert reread(table).game.assisted


def test_the_rules_sheet_and_the_signs_follow_the_hosts_options(visit):
    host, guest = visit(), visit()
    ann = log_in(host, f"host-{new_id()}")
    table = waiting_table(ann)
    seating.sit(log_in(guest, f"guest-{new_id()}"), table, 2)
    guest.goto(table.get_absolute_url())
    wait_until_live(guest)
    host.goto(f"{table.get_absolute_url()}options/")
    host.locator("[name=rules][value=club]").check(force=True)
    host.get_by_label("Allowed, never ranked").check(force=True)
    button(host, "Save").click()
    expect(guest.locator("#table-rules h2")).to_contain_text("Tournament rules")
    button(host, "Fill with bots").click()
    expect(guest.get_by_text("Signs that only your partner sees")).to_be_visible()


def test_fill_with_bots_leaves_the_controls_of_a_practice_table(visit):
    page = visit(PHONE)
    page.goto(waiting_table(log_in(page, f"host-{new_id()}")).get_absolute_url())
    wait_until_live(page)
    expect(button(page, "Chat")).to_be_visible()
    button(page, "Fill with bots").click()
    expect(button(page, "Hint")).to_be_visible()
    expect(button(page, "Chat")).to_be_hidden()
    expect(page.locator(".invitation")).to_be_hidden()
    button(page, "Menu").click()
    expect(button(page, "Leave my seat to a bot")).to_be_hidden()
    button(page, "Close this table").click()
    expect(page.get_by_text("The game ends as a loss")).to_be_visible()
    button(page, "Close the table").click()
    expect(page.locator("#board.shut")).to_be_visible()


def test_a_double_tap_in_the_guided_hand_skips_no_step(visit):
    page = visit(PHONE)
    user = log_in(page, f"learner-{new_id()}")
    table = at_the_count(user)
    page.goto(table.get_absolute_url())
    wait_until_live(page)
    expect(page.locator(".coach")).to_contain_text("High:")
    version, box = reread(table).game.version, button(page, "Go on").bounding_box()
    # With its timers stopped, the page sees no time pass while the first tap is answered.
    page.evaluate("() => { window.setTimeout = () => {}; }")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".coach")).to_contain_text("Low:")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    button(page, "Go on").click(force=True)
    page.evaluate("fetch('/healthz')")
    assert (sent, reread(table).game.version) == ([], version + 1)


def at_the_count(user):
    """The guided hand, played in one write so that the server's clock has no part in it."""
    with store.writing():
        levels = dict.fromkeys((1, 2, 3), Level.BEGINNER)
        table = reread(seating.open_practice_table(user, Choices(Rules()), levels, guided=True))
        game = table.game
        while (sitting := REFEREE.load(game)).play.story[-1].what is not Happening.HIGH:
            step = table_step if sitting.play.turn is None else stand_in_move
            store.play(REFEREE, game, game.version, step(sitting))
    return table
