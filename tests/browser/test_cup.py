"""Three pairs play a knockout on their phones, from the shared link to the trophy."""

import pytest
from playwright.sync_api import expect

from games.allfours.models import find_table
from tests.browser.allfours.tables import PHONE, play_out
from tests.browser.helpers import log_in
from tests.games.allfours.tables import set_score

pytestmark = pytest.mark.tour

PAIRS = [("asha", "boyo"), ("curtis", "deo"), ("errol", "fay")]


def enter(link, pages, asker, partner):
    pages[asker].goto(link)
    pages[asker].get_by_label("Your partner’s username").fill(partner)
    pages[asker].get_by_role("button", name="Enter the event").click()
    expect(pages[asker].locator("#own-entry")).to_contain_text(f"Waiting for {partner}")
    pages[partner].goto(link)
    pages[partner].get_by_role("button", name="Accept").click()
    expect(pages[partner].locator("#own-entry")).to_contain_text(f"You are entered with {asker}")


def play_a_match(pages, one, other):
    """Gives the winners and the losers. Only the last chalk is played for, to be quick."""
    seated = [pages[name] for name in (*one, *other)]
    for page in seated:
        page.get_by_role("button", name="Take my seat").first.click()
    for page in seated:
        # The last match's table has a hand too, if a kick or a gift ended it.
        page.wait_for_selector("#game[data-live] #board:not([data-phase=over]) .hand .card")
    set_score(find_table(public_id=seated[0].url.split("/")[-2]), 13, 13)
    play_out(seated)
    return (one, other) if "We won" in seated[0].inner_text(".result h2") else (other, one)


def with_the_bye(page, link):
    expect(page.locator("#draw")).to_contain_text("Bye")
    results = page.request.get(f"{link}results.json").json()
    [lucky] = [match["winner"] for match in results["matches"] if match["how"] == "bye"]
    return next(tuple(entry["players"]) for entry in results["entries"] if entry["id"] == lucky)


def test_three_pairs_go_from_the_link_to_the_trophy(visit):
    secretary = visit(PHONE)
    log_in(secretary, "cup-secretary")
    secretary.goto("/events/new/")
    secretary.get_by_label("Name", exact=True).fill("Boxing Day Cup")
    secretary.get_by_role("button", name="Create the event").click()
    link = secretary.get_by_label("Send this link to the players").input_value()

    pages = {name: visit(PHONE, reduced_motion="reduce") for pair in PAIRS for name in pair}
    for name, page in pages.items():
        log_in(page, name)
    for pair in PAIRS:
        enter(link, pages, *pair)
    expect(secretary.locator("#entries")).to_contain_text("3 entries")
    secretary.get_by_role("button", name="Start now").click()

    resting = with_the_bye(secretary, link)
    expect(pages[resting[0]].locator("#next-match")).to_contain_text("You have a bye")
    first, second = (pair for pair in PAIRS if pair != resting)
    for pair in first, second:
        expect(pages[pair[0]].locator("#next-match")).to_contain_text("Your match is ready")
        expect(pages[resting[0]].locator("#next-match")).to_contain_text(pair[0])
    pages[resting[1]].goto("/leaderboard/")

    through, out = play_a_match(pages, first, second)
    expect(pages[out[0]].locator("#onward")).to_contain_text("You are out")
    expect(pages[through[0]].locator("#onward")).to_contain_text(resting[0])
    expect(pages[resting[1]].locator("#summons")).to_contain_text("Your match is ready")

    champions, beaten = play_a_match(pages, resting, through)
    expect(pages[champions[0]].locator("#onward")).to_contain_text("You have won")
    expect(secretary.locator("#honours .champions")).to_contain_text(champions[1])
    expect(secretary.locator("#honours dl")).to_contain_text(beaten[0])

    secretary.goto(f"/players/{champions[1]}/")
    expect(secretary.locator("#trophies")).to_contain_text("Boxing Day Cup")
    secretary.goto(f"/players/{beaten[0]}/")
    expect(secretary.get_by_role("heading", name=beaten[0])).to_be_visible()
    expect(secretary.locator("#trophies")).to_have_count(0)
