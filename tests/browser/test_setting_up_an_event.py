import pytest
from playwright.sync_api import expect

from games.events.models import Event
from tests.browser.helpers import log_in

pytestmark = pytest.mark.tour

PHONE = {"width": 360, "height": 640}


def test_an_event_is_set_up_on_a_phone_and_typing_outlives_its_updates(visit):
    organiser, player = visit(PHONE, timezone_id="America/Port_of_Spain"), visit(PHONE)
    log_in(organiser, "secretary")
    log_in(player, "entrant")
    organiser.goto("/events/new/")
    organiser.get_by_label("Name", exact=True).fill("Harvest Cup")
    expect(organiser.get_by_text("Groups and rounds")).to_be_hidden()
    organiser.get_by_label("Round robin").check()
    expect(organiser.get_by_text("Groups and rounds")).to_be_visible()
    organiser.get_by_role("button", name="Create the event").click()
    partner = organiser.get_by_label("partner’s username")
    partner.fill("nobody")
    partner.press("Enter")
    expect(organiser.get_by_role("alert")).to_contain_text("No player is called")
    partner.fill("half a na")
    assert Event.objects.get(name="Harvest Cup").time_zone == "America/Port_of_Spain"

    player.goto(organiser.url)
    player.get_by_label("Your partner’s username").fill("secretary")
    player.get_by_role("button", name="Enter the event").click()
    expect(organiser.get_by_role("button", name="Accept")).to_be_visible()
    expect(partner).to_have_value("half a na")
    expect(partner).to_be_focused()
