import pytest
from playwright.sync_api import expect

from games.engine.cards import write_cards
from games.ids import new_id
from games.klondike.models import PooledDeal
from tests.browser.helpers import log_in
from tests.browser.klondike.boards import PHONE
from tests.games.klondike.dealt import EASY_PACK

pytestmark = pytest.mark.tour


def test_two_people_race_from_the_link_to_the_rematch(visit):
    host, guest = visit(reduced_motion="reduce"), visit(**PHONE, reduced_motion="reduce")
    name = log_in(host, f"host-{new_id()}").username
    PooledDeal.objects.all().delete()
    PooledDeal.objects.create(rules="1/0/1", grade="easy", pack=write_cards(EASY_PACK))
    host.goto("/klondike/races/")
    host.get_by_role("button", name="Make a race").click()
    host.get_by_role("button", name="Start the race").click()
    expect(host.get_by_role("alert")).to_contain_text("at least two racers")
    guest.goto(host.locator("#shared").input_value())
    guest.get_by_role("button", name="Join the race").click()
    expect(host.locator(".grid-of-racers li")).to_have_count(2)
    expect(host.get_by_role("alert")).to_have_count(0)
    host.get_by_role("button", name="Start the race").click()

    expect(guest.locator(".race-strip [data-lane='0'] [data-down]")).to_have_text("21")
    # A waste that inherits this length spreads its cards by it.
    expect(guest.locator(".waste")).to_have_css("--strip", "")
    host.locator("[data-card=AS]").click()
    expect(host.locator(".toast", has_text="You came first!")).to_be_attached()
    expect(guest.locator(".race-strip [data-lane='0'] [data-home]")).to_have_text("52")
    expect(guest.locator(".race-strip [data-lane='0']")).to_contain_text("Place 1")
    host.get_by_role("link", name="See the places").click()
    expect(host.get_by_role("heading", name="You came first!")).to_be_visible()

    guest.get_by_role("button", name="Race", exact=True).click()
    guest.get_by_role("button", name="Give up").click()
    expect(host.get_by_role("heading", name="You won the race!")).to_be_visible()
    guest.get_by_role("link", name="Results").click()
    expect(guest.locator(".finishers bdi")).to_have_text([name, "Guest"])
    host.get_by_role("button", name="Rematch").click()
    expect(guest.get_by_role("button", name="Join the rematch")).to_be_visible()
