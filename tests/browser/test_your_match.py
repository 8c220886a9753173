"""A player is called from Klondike to a match, and from its result to the next."""

import pytest
from playwright.sync_api import expect

from games.events.running.advancing import advance
from tests.browser.helpers import log_in
from tests.events import making
from tests.games.allfours.tables import won_by

PHONE = {"width": 360, "height": 640}


def press(page, event, button):
    page.goto(event.get_absolute_url())
    page.locator(f'button[name="do"][value="{button}"]').first.click()


@pytest.mark.tour
def test_a_player_never_has_to_look_for_their_match(visit):
    event = making.make_event(3, name="Friday Night Cup")
    top, second, _third = (making.players_of(entry)[0] for entry in event.entries.all())
    player, organiser = visit(PHONE), visit(PHONE)
    log_in(player, second.username)
    log_in(organiser, event.organisers.get().username)
    player.goto("/klondike/")
    player.locator('form[action="/klondike/new/"] button').first.click()
    expect(player.locator("#game")).to_be_visible()

    press(organiser, event, "start")
    expect(player.locator("#summons")).to_contain_text("Your match is ready")
    [tie] = making.open_ties(event)
    table = making.table_of(tie)
    player.get_by_role("button", name="Take my seat").click()
    expect(player.locator(".chair .is-ready")).to_have_count(1)
    expect(player.locator("[role=timer]")).to_contain_text("2:")

    won_by(0, making.say_ready(table))
    advance(event)
    player.reload()  # The game was played from here, so the server has sent no boards.
    expect(player.locator("#onward")).to_contain_text(top.username)
    player.locator("#onward button").click()
    expect(player.locator(".chair .is-ready")).to_have_count(1)

    [final] = making.open_ties(event)
    making.say_ready(making.table_of(final), sides=[1])
    making.run_out_the_grace(event)
    player.reload()
    expect(player.locator("#board")).to_contain_text("walkover")
    expect(player.locator("#onward")).to_contain_text("You have won")
