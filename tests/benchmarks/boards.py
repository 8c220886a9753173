"""How soon a board answers the hand, and how much it sends. See docs/performance.md."""

import time
from collections import defaultdict
from functools import partial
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

LATENCY = 0.1
"""Seconds. Twice the target, so no motion that waits for the server can meet it."""
SAMPLES = {1: 20, 4: 10}
"""How often each input is timed, by how many times the processor is slowed."""
REST_MS = 100
"""Before an input, for the browser to finish painting the last board."""
ARRIVAL_MS = 20
"""Taps are spread over this long after a board reaches the browser, to meet all its work."""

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
  window.firstMotion = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} never moved`)), 30_000);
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

# Times a tap on the last card that may be played, as soon as a board offers one that is at rest.
AWAIT_CARD = f"""() => new Promise((resolve) => {{
  game.addEventListener("board-shown", function look() {{
    if (!document.querySelector("#board[data-my-turn], .result")) return;
    game.removeEventListener("board-shown", look);
    const card = [...document.querySelectorAll(".hand [name=move]:not(.flying)")].at(-1);
    if (!card) return resolve();
    ({TIME_MOTION})(["pointerup", `#${{card.id}} .face`]);
    resolve(card.getBoundingClientRect().toJSON());
  }});
}})"""


def measure():
    if not find_chromium():
        raise SystemExit(NO_CHROMIUM)
    with Server(settings.DATA_FOLDER) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        elsewhere = []
        motions = [
            partial(motion, play, slowdown)
            for slowdown in SAMPLES
            for play in (klondike_inputs, all_fours_inputs)
        ]
        for part in (klondike_bytes, all_fours_bytes, *motions):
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


def motion(play, slowdown, page, wire):
    """Only the processor at full speed has a target."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    times = defaultdict(list)
    for name, milliseconds in play(page, wire, SAMPLES[slowdown]):
        times[name].append(milliseconds)
    slowed, target = ("", 50) if slowdown == 1 else (f"CPU/{slowdown}: ", None)
    for name, each in times.items():
        high = quantiles(each, n=20, method="inclusive")[-1]
        yield Figure(f"{slowed}{name}, median", median(each), "ms")
        yield Figure(f"{slowed}{name}, p95", high, "ms", target)


def klondike_inputs(page, wire, samples):
    board = Board.showing(page, *COLUMNS, stock=STOCK, sound=True)
    wire.latency = LATENCY
    tap, mouse = page.touchscreen.tap, page.mouse
    for sample in range(samples):
        if board.find("S").get_attribute("data-count") == "0":
            board.tap("S")
            board.settle()
        stock, card = board.spot("S"), board.spot("8H")
        with wire.holding():
            yield "Klondike draw", time_motion(page, "pointerdown", None, tap, *stock)
            watch(page, "pointerup", "8H")
        time.sleep(ARRIVAL_MS / 1000 * sample / samples)
        tap(*card)
        yield "Klondike tap as a board arrives", page.evaluate("firstMotion")
        board.settle()

        yield "Klondike tap", time_motion(page, "pointerup", "8H", tap, *board.spot("8H"))
        board.settle()

        board.find("8H").focus()
        yield "Klondike key", time_motion(page, "keydown", "8H", page.keyboard.press, "Enter")
        board.settle()

        mouse.move(*board.spot("8H"))
        mouse.down()
        x, y = board.spot("1")
        yield "Klondike drag", time_motion(page, "pointermove", "8H", mouse.move, x, y + 20)
        yield "Klondike drop", time_motion(page, "pointerup", "8H", mouse.up)
        board.settle()


def all_fours_inputs(page, wire, samples):
    """A card at rest, then one as the board that allows it is shown, in turn."""
    rested = hasty = 0
    while min(rested, hasty) < samples:
        wire.latency = 0
        seated(wire, [page])
        wait_until_live(page)
        wire.latency = LATENCY
        while min(rested, hasty) < samples and whose_turn([page]):
            card = page.locator(".hand [name=move]").last
            if not card.count():
                play_first_offer(page)
                continue
            wait_for(page, "#game:not(:has(.flying, .ghost))")
            code, spot = card.get_attribute("value"), corner_of(card.bounding_box())
            watch(page, "pointerup", code)
            # The answers may come before Python could ask again, so the page is told beforehand.
            page.evaluate(f"() => {{ window.ours = firstMotion; window.next = ({AWAIT_CARD})(); }}")
            page.touchscreen.tap(*spot)
            if box := page.evaluate("next"):
                page.touchscreen.tap(*corner_of(box))
                hasty += 1
                yield "All Fours card as a board arrives", page.evaluate("firstMotion")
            rested += 1
            yield "All Fours card", page.evaluate("ours")


def corner_of(box):
    """The part of a card in the hand that always shows."""
    return box["x"] + 12, box["y"] + 30


def watch(page, event, card):
    """Rest, then time `card` from the next `event`; with no card, until a drawn one turns."""
    face = f'[data-card="{card}"] .face' if card else ".waste .down .face"
    page.wait_for_timeout(REST_MS)
    page.evaluate(TIME_MOTION, [event, face])


def time_motion(page, event, card, act, *arguments):
    watch(page, event, card)
    act(*arguments)
    return page.evaluate("firstMotion")
