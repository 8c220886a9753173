"""How soon a board answers the hand, and how much it sends. See docs/performance.md."""

from statistics import median, quantiles

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.benchmarks import Figure
from tests.benchmarks._wire import Wire
from tests.browser.allfours.tables import play_first_offer, seated, wait_until_live, whose_turn
from tests.browser.conftest import DESKTOP, NO_CHROMIUM, find_chromium, launch
from tests.browser.helpers import wait_for
from tests.browser.klondike.boards import EASY_LINE, Board
from tests.server import Server

LATENCY = 0.3
SAMPLES = 20
REST_MS = 200
"""Before an input, for the browser to finish painting the last board."""

# A full table, on which the eight of hearts can go to and fro between the first two columns.
COLUMNS = [
    "9C 8H",
    "2C | 9S",
    "3C 4C | KS QH JS",
    "5C 6C 7C | QD JC",
    "2D 3D 4D 5D | 7D 6S 5H",
    "2H 3H 4H 6H 7H | KD",
    "2S 3S 4S 5S 7S 8S | KH QC",
]
STOCK = "AS AH AD AC 6D 8D 8C 9H 9D TS TH TD TC JH JD QS KC"

# From an input's own timestamp to the end of the first frame in which its card looks different:
# somewhere else or, for a card just drawn, narrower than a card.
TIME_MOTION = """([input, selector]) => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  window.firstMotion = new Promise((resolve) => {
    addEventListener(input, ({ timeStamp }) => {
      const [before, whole] = [box(selector), box(".card .face").width];
      requestAnimationFrame(function look() {
        const now = box(selector);
        const hasMoved = before
          ? Math.hypot(now.x - before.x, now.y - before.y) >= 1
          : now?.width <= whole - 1;
        if (!hasMoved) return requestAnimationFrame(look);
        const afterFrame = new MessageChannel();
        afterFrame.port1.onmessage = () => resolve(performance.now() - timeStamp);
        afterFrame.port2.postMessage(null);
      });
    }, { capture: true, once: true });
  });
}"""


def measure():
    if not find_chromium():
        raise SystemExit(NO_CHROMIUM)
    with Server(settings.DATA_FOLDER) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        elsewhere = []
        for part in (klondike_bytes, all_fours_bytes, klondike_motion, all_fours_motion):
            with (
                Wire(server) as wire,
                browser.new_context(base_url=wire.url, viewport=DESKTOP, has_touch=True) as context,
            ):
                requested = []
                context.on("request", lambda request, urls=requested: urls.append(request.url))
                yield from part(context.new_page(), wire)
                elsewhere += [url for url in requested if not url.startswith(f"{wire.url}/")]
        yield Figure("Requests to a third party", len(elsewhere), "", 1)


def klondike_bytes(page, wire):
    board = Board.dealt(page)
    page.wait_for_load_state("networkidle")
    yield Figure("Klondike, first visit", wire.total() / 1000, "KB", 150)
    sizes = []
    for button in [*(f'[value="{move}"]' for move in EASY_LINE), ".finish"]:
        before = wire.total()
        page.locator(button).press("Enter")
        board.settle()
        sizes.append(wire.total() - before)
    yield Figure("Klondike, largest move", max(sizes) / 1000, "KB", 4)


def all_fours_bytes(page, wire):
    seated(wire, [page])
    wait_until_live(page)
    page.wait_for_load_state("networkidle")
    yield Figure("All Fours, first visit", wire.total() / 1000, "KB", 150)
    while whose_turn([page]):
        play_first_offer(page)
    yield Figure("All Fours, largest move", sum(wire.largest_frames()) / 1000, "KB", 4)


def klondike_motion(page, wire):
    board = Board.showing(page, *COLUMNS, stock=STOCK, sound=True)
    wire.latency = LATENCY
    taps, hasty_taps, drops, draws = [], [], [], []
    for sample in range(2 * SAMPLES):
        spot = board.spot("8H")
        times, rest = (hasty_taps, 0) if sample % 2 else (taps, REST_MS)
        times.append(time_motion(page, "pointerup", "8H", page.touchscreen.tap, *spot, rest=rest))
        board.settle()

        board.pick_up("8H")
        page.mouse.move(*board.spot("1"))
        drops.append(time_motion(page, "pointerup", "8H", page.mouse.up))
        board.settle()

        if board.find("S").get_attribute("data-count") == "0":
            board.tap("S")
            board.settle()
        spot = board.spot("S")
        draws.append(time_motion(page, "pointerdown", None, page.touchscreen.tap, *spot))
        board.settle()
    yield from motion_figures("Klondike tap", taps)
    yield Figure("Klondike tap while a board is painted, median", median(hasty_taps), "ms", 50)
    yield from motion_figures("Klondike drop", drops)
    yield from motion_figures("Klondike draw", draws)


def all_fours_motion(page, wire):
    times = []
    while len(times) < SAMPLES:
        wire.latency = 0
        seated(wire, [page])
        wait_until_live(page)
        wire.latency = LATENCY
        while len(times) < SAMPLES and whose_turn([page]):
            wait_for(page, "#game:not(:has(.flying, .ghost))")
            card = page.locator(".hand [name=move]").last
            if not card.count():
                play_first_offer(page)
                continue
            code, box = card.get_attribute("value"), card.bounding_box()
            spot = box["x"] + 12, box["y"] + 30
            times.append(time_motion(page, "pointerup", code, page.touchscreen.tap, *spot))
    yield from motion_figures("All Fours card", times)


def time_motion(page, event, card, act, *arguments, rest=REST_MS):
    """Milliseconds until `card` moves; with no card, until a drawn one begins to turn."""
    face = f'[data-card="{card}"] .face' if card else ".waste .down .face"
    page.wait_for_timeout(rest)
    page.evaluate(TIME_MOTION, [event, face])
    act(*arguments)
    return page.evaluate("firstMotion")


def motion_figures(name, times):
    yield Figure(f"{name} to first motion, median", median(times), "ms", 50)
    yield Figure(f"{name} to first motion, 95th percentile", quantiles(times, n=20)[-1], "ms", 50)
