"""Several people at one table, each in a browser of their own."""

import pytest
from django.core.cache import cache
from django.utils import timezone
from playwright.sync_api import expect

from accounts import friends
from games.allfours.models import find_table
from games.ids import new_id
from games.models import Game
from tests.browser.allfours.tables import (
    PHONE,
    make,
    seated,
    wait_until_live,
)
from tests.browser.helpers import intercept, log_in
from tests.games.allfours.tables import (
    HANDS,
    reread,
    set_score,
    started_table,
    waiting_table,
    won_by,
)

pytestmark = pytest.mark.tour


def someone(visit, **options):
    page = visit(**options)
    return page, log_in(page, f"player-{new_id(6)}")


def test_an_invitation_appears_on_the_page_that_a_friend_has_open(visit):
    (host, ann), (guest, bob) = someone(visit, viewport=PHONE), someone(visit)
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    with guest.expect_websocket() as opened:
        guest.goto("/klondike/")
    opened.value.wait_for_event("framereceived")
    host.goto(waiting_table(ann).get_absolute_url())
    host.get_by_role("button", name="Code, QR code, friends").click()
    expect(host.locator("#invite .people")).to_contain_text("online")
    assert host.locator("#invite img").evaluate("(img) => img.decode().then(() => true)")
    host.get_by_role("button", name="Invite", exact=True).click()

    guest.locator("#notices").get_by_role("link", name="Join").click()
    guest.locator('[name=sit][value="2"]').click()
    expect(host.locator(".chair.north")).to_contain_text(bob.username)


def test_of_two_who_race_for_a_seat_the_loser_is_told_and_takes_another(visit):
    table = waiting_table(someone(visit)[1])
    pages = [someone(visit)[0] for _ in range(2)]
    held = []
    for page in pages:
        page.goto(table.get_absolute_url())
        intercept(page, "**/seats/", lambda route: held.append(route), times=1)
        with page.expect_request("**/seats/"):
            page.locator('[name=sit][value="2"]').click()
    while len(held) < 2:
        pages[0].wait_for_timeout(10)
    for route in held:
        route.continue_()
    for page in pages:
        expect(page.locator("[name=sit]")).to_have_count(2)
    winner, loser = sorted(pages, key=lambda page: not page.locator("[data-seated]").count())
    expect(loser.locator("#toasts")).to_have_text("Someone has just taken that seat.")
    loser.locator('[name=sit][value="1"]').click()
    expect(winner.locator("[name=sit]")).to_have_count(1)


def test_a_bot_takes_over_from_a_silent_player_who_takes_the_seat_back(site, visit):
    south, east = visit(viewport=PHONE), visit()
    table = seated(site, [south, east], choices={"clock": 60}, **HANDS)
    expect(east.locator(".west .clock")).not_to_be_empty()
    for _ in range(2):
        expect(south.locator("[data-my-turn]")).to_have_count(1)
        version = reread(table).game.version
        Game.objects.filter(table=table).update(due_at=timezone.now())
        expect(south.locator("[name=version]")).not_to_have_value(str(version))
    expect(east.locator(".seat.west")).to_contain_text("bot standing in")

    south.get_by_role("button", name="Take my seat back").click()
    expect(east.locator(".seat.west")).not_to_contain_text("bot standing in")


def test_others_see_who_is_away(site, visit):
    south, east = visit(), visit()
    absent = log_in(east, f"away-{new_id(6)}")
    table = started_table([log_in(south, f"here-{new_id(6)}"), absent])
    cache.clear()  # With Redis, the server has heard that both sat down.
    south.goto(table.get_absolute_url())
    expect(south.locator(".seat.east .away")).to_be_visible()
    east.goto(table.get_absolute_url())
    expect(south.locator(".seat.east .away")).to_be_hidden()


def test_chat_stays_text_and_typing_outlasts_moves_and_new_lines(site, visit):
    south, east = visit(viewport=PHONE), visit()
    seated(site, [south, east], **HANDS)
    wait_until_live(south, east)
    markup = '<img src=x onerror="alert(1)"> & <b>bold</b>'
    east.get_by_label("Say something").press_sequentially("half a th")
    make(south, "stand")
    south.get_by_role("button", name="Chat").click()
    south.get_by_label("Say something").fill(markup)
    south.keyboard.press("Enter")

    expect(east.locator("#chat .lines")).to_contain_text(markup)
    expect(east.locator("#chat .lines img")).to_have_count(0)
    east.keyboard.type("ought")
    east.keyboard.press("Enter")
    expect(south.locator("#chat .lines")).to_contain_text("half a thought")

    east.get_by_label("Mute or report").click()
    east.get_by_role("button", name="Report", exact=True).click()
    expect(east.locator("#chat .lines")).not_to_contain_text("bold")


def test_a_socket_that_goes_silent_is_given_up_within_fifteen_seconds(site, visit):
    page, sockets = visit(), []
    page.clock.install()
    page.route_web_socket("**/socket/", sockets.append)
    seated(site, [page], **HANDS)
    wait_until_live(page)
    page.clock.run_for(14_000)
    page.evaluate("fetch('/healthz').then(() => {})")
    assert len(sockets) >= 2


def test_a_rematch_takes_one_tap_each(site, visit):
    south, east = visit(viewport=PHONE), visit()
    finished = won_by(0, seated(site, [south, east], **HANDS)).game
    for page in (south, east):
        page.reload()
        page.get_by_role("button", name="Rematch").click()
    for page in (south, east):
        expect(page.locator("#board")).not_to_have_attribute("data-game", finished.public_id)


def test_a_newcomer_is_taught_a_hand_takes_a_hint_and_reviews_the_game(site, visit):
    page = visit(viewport=PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("button", name="Teach me a hand").click()
    expect(page.locator(".coach")).to_contain_text("beg")
    make(page, "beg")
    expect(page.locator(".coach")).to_contain_text("The pack was run")
    table = find_table(public_id=page.url.split("/")[-2])
    set_score(table, 13, 2)
    page.get_by_role("button", name="Hint").click()
    page.locator(".hinted").click(position={"x": 12, "y": 12}, timeout=60_000)
    while not page.locator(".result").count():
        page.evaluate("document.querySelector('[name=step], [data-my-turn] [name=move]')?.click()")
        page.wait_for_selector(".result, [name=step], [data-my-turn]")

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".row .cards [data-card]")).to_have_count(24)
    page.get_by_role("link", name="Deal 1, trick 1").click()
    expect(page.locator(".played [data-card]")).to_have_count(4)
    expect(page.locator(".graph")).to_be_visible(timeout=60_000)
