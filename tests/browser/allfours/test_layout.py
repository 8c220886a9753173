# ruff: noqa: E501
"""All of a table can be seen and reached, on small screens and with large text."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.ids import new_id
from tests.browser.allfours.scenes import HANDS, scenes_at, show
from tests.browser.allfours.tables import PHONE, make, seated, wait_until_live
from tests.browser.helpers import log_in
from tests.games.allfours.tables import started_table

pytestmark = pytest.mark.tour

# Scrolls to each thing as a finger could, and asks what is on top at a few points of it.
FAULTS = """() => {
  const faults = [];
  const frame = document.getElementById("game");
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.getClientRects().length && !each.closest("details:not([open]) > :not(summary)"));
  const say = (each, fault) => faults.push(`${each.closest("[data-card]")?.dataset.card ?? each.textContent.trim()} (${each.getAttribute("class")}) ${fault}`);
  const check = (selector, least, points) => shown(selector).forEach((each) => {
    each.scrollIntoView({ block: "nearest" });
    const { x, y, width, height, right, bottom } = each.getBoundingClientRect();
    if (Math.min(width, height) < least) say(each, "is too small");
    if (x < -1 || y < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) say(each, "is off the screen");
    const own = each.closest(".card, .seat") ?? each;
    const tops = points.map(([across, down]) => document.elementFromPoint(x + width * across, y + height * down));
    const cover = tops.find((top) => !own.contains(top));
    if (cover !== undefined) say(each, `is under ${cover?.outerHTML.slice(0, 60)}`);
  });
  const index = [[0.15, 0.14], [0.5, 0.14]];
  const whole = [0.18, 0.5, 0.82].flatMap((across) => [0.18, 0.5, 0.82].map((down) => [across, down]));
  check(".hand [data-card] .face", 34, index);
  check(".trick .face", 34, whole);
  check(".slate dt, .slate b, .counting li, .hang-jack-banner", 10, whole);
  check(".slate svg", 8, whole);
  if (!shown(".hang-jack-banner").length) check("#board .prompt", 10, whole);
  shown("[data-seated] .slate dt").forEach((name) => name.scrollWidth > name.clientWidth && say(name, "is cut"));
  check(".tool, .calls .button, #notices .button", 44, whole);
  // The count is a sheet, which lies on the cloth for a few seconds.
  if (!shown(".counting").length) {
    check(".kicks .card:last-child .face, .trump-sign .suit", 22, whole);
    check(".seat b, .seat em, .trick small > *, .lifts small", 9, [[0.5, 0.5]]);
  }
  const bodies = shown(".trick .card, .kicks .card").map((card) => card.getBoundingClientRect());
  for (const label of shown(".trick small > *, .kicks small, .hang-jack-banner, .seat b")) {
    const a = label.getBoundingClientRect();
    const over = (b) => Math.min(a.right, b.right) - Math.max(a.x, b.x) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.y, b.y) > 1;
    if (bodies.some(over)) say(label, "covers a card");
  }
  if (frame.scrollWidth > frame.clientWidth || frame.scrollLeft) faults.push("the page is too wide");
  if (document.body.scrollTop || scrollY) faults.push("something is where no finger can scroll");
  frame.scrollTop = 0;
  return faults;
}"""

SCREENS = [(320, 568), (568, 320), (360, 640), (640, 360), (1280, 800)]


def set_screen(page, devtools, width, height, text):
    """`text` is the size in the browser's own settings, as a percentage."""
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * text // 100}})
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(
        "(size) => getComputedStyle(document.documentElement).fontSize === size",
        arg=f"{16 * text // 100}px",
    )


def crowded_table(page):
    """A match with a clock, between four people with the longest names there can be."""
    names = [f"{'W' * 24}{new_id(6)}" for _ in range(4)]
    users = [log_in(page, names[0]), *map(User.objects.create_user, names[1:])]
    table = started_table(users, kick="6S", hands=HANDS, best_of=3, clock=60)
    page.goto(table.get_absolute_url())
    wait_until_live(page)
    return table


@pytest.mark.parametrize("text", [100, pytest.param(150, marks=pytest.mark.tour), 200])
def test_every_card_the_score_and_every_button_can_be_reached(site, visit, text):
    page = visit(reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)
    scenes, faults = scenes_at(crowded_table(page)), {}
    for screen in SCREENS:
        set_screen(page, devtools, *screen, text)
        for name, board in scenes.items():
            show(page, board)
            if name == "fatal gift":
                page.evaluate("document.querySelector('.calls details').open = true")
            faults[screen, name] = page.evaluate(FAULTS)
            if text == 100 and page.evaluate("game.scrollHeight > game.clientHeight"):
                faults[screen, name].append("the page scrolls")
    report = "\n".join(f"{scene}: {found}" for scene, found in faults.items() if found)
    assert not report, report


@pytest.mark.parametrize("text", [100, 200])
def test_a_notice_covers_nothing(site, visit, text):
    page = visit(reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)
    crowded_table(page)
    page.evaluate(
        """async (text) => {
          const script = performance.getEntriesByType("resource").find(({ name }) => /\\/notices\\./.test(name));
          (await import(script.name)).showNotice({ text, label: "Your account", url: "/" });
        }""",
        "You may not chat until tomorrow. The reason given: bad language.",
    )
    expect(page.locator("#notices p")).to_be_visible()
    for screen in SCREENS:
        set_screen(page, devtools, *screen, text)
        assert page.evaluate(FAULTS) == [], screen


def test_with_no_clock_the_others_are_told_how_long_they_wait_for_one_who_is_away(site, visit):
    south, east = visit(PHONE), visit(PHONE)
    table = seated(site, [south, east], **HANDS)
    wait_until_live(south, east)
    told = south.get_by_text("A bot takes their seat in about a minute.")
    east.goto("about:blank")
    expect(south.locator(".seat.east .away")).to_be_visible()
    expect(told).to_be_hidden()
    make(south, "stand")
    make(south, "KH")
    expect(told).to_be_visible()
    east.goto(table.get_absolute_url())
    expect(told).to_be_hidden()
    expect(south.locator(".prompt")).to_be_visible()


def test_the_menu_has_the_fingerprint_of_the_deal_in_play(site, visit):
    south, *_, west = pages = [visit(PHONE) for _ in range(4)]
    seated(site, pages, kick="9S 8S 7S")
    south.get_by_role("button", name="Menu").click()
    south.get_by_role("button", name="Fingerprint of this deal").click()
    digest = south.locator("#fingerprint .digest")
    first = digest.inner_text()
    south.keyboard.press("Escape")
    make(south, "beg")
    make(west, "run")
    expect(south.locator("#board")).to_have_attribute("data-deals", "2")
    assert len(first) == len(digest.text_content()) == 64
    assert digest.text_content() != first


def test_a_long_notice_stays_clear_of_the_chat_beside_the_table(site, visit):
    page = visit(viewport={"width": 1280, "height": 720})
    users = [log_in(page, f"south-{new_id(5)}"), User.objects.create_user(f"east-{new_id(5)}")]
    page.goto(started_table(users, "classic").get_absolute_url())
    wait_until_live(page)
    notice = page.locator("#offline")
    notice.evaluate(
        "(it) => Object.assign(it, { hidden: false, textContent: 'Wait. '.repeat(40) })"
    )
    box = notice.bounding_box()
    assert box["x"] + box["width"] <= page.locator("#chat").bounding_box()["x"]
