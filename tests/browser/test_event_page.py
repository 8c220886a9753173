import pytest
from playwright.sync_api import expect

from games.engine.competitions.results import How, Result
from games.events.running.locking import changing
from games.events.running.matches import ties
from tests.browser.helpers import log_in
from tests.events import making


@pytest.mark.tour
def test_a_watcher_sees_a_result_and_keeps_their_round_and_their_sheet(visit):
    event = making.started(4)
    page = visit({"width": 360, "height": 640})
    page.goto(event.get_absolute_url())
    page.get_by_role("link", name="Final", exact=True).click()
    final = page.locator(".column.shown")
    expect(final).to_contain_text("To be decided")
    page.get_by_role("button", name="Share").first.click()
    page.locator("#shared").focus()

    tie = making.open_ties(event)[0]
    with changing(event):
        ties.decide(tie, Result((1, 4), (0, 1), (0, 0), 4, How.AWARDED))
    # This process has no sockets to tell, so it is a heartbeat that brings the news.
    expect(final.locator("[data-entry]")).to_have_attribute("data-entry", "4")
    expect(page.locator("#shared")).to_be_focused()
    expect(page.locator("#share")).to_be_visible()


@pytest.mark.tour
def test_back_after_a_refusal_or_a_question_shows_the_event(visit):
    event = making.make_event()
    page = visit()
    log_in(page, "in-two-minds")
    page.goto(event.get_absolute_url())
    for partner in ("nobody-at-all", ""):
        page.get_by_label("Your partner’s username").fill(partner)
        page.get_by_role("button", name="Enter the event").click()
        page.wait_for_load_state()
    page.get_by_role("button", name="Withdraw from the event").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Withdraw", exact=True).click()
    expect(page.get_by_role("button", name="Enter the event")).to_be_visible()
    for _ in range(3):
        page.go_back()
        expect(page.locator("#banner")).to_be_visible()


@pytest.mark.tour
def test_a_bracket_is_printed_whole_and_light_from_a_dark_phone(visit):
    page = visit({"width": 360, "height": 640}, color_scheme="dark")
    page.goto(making.started(4).get_absolute_url())
    page.emulate_media(media="print")
    expect(page.locator(".bracket .column:visible")).to_have_count(2)
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.mark.tour
def test_a_question_that_has_just_opened_takes_no_tap_on_its_yes(visit):
    page = visit(reduced_motion="reduce")
    event = making.make_event(by=log_in(page, "quick-fingered"))
    event.organisers.create(username="stays-on")
    page.goto(f"{event.get_absolute_url()}organise/")
    # In one script, so that no time passes between the two taps.
    is_hit = page.get_by_role("button", name="Step down").evaluate(
        """(link) => {
          link.click();
          const yes = document.querySelector("[open] .danger");
          const { x, y, width, height } = yes.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === yes;
        }"""
    )
    assert not is_hit
    page.locator("[open] .danger").click()
    expect(page.get_by_text("quick-fingered stepped down").first).to_be_visible()
