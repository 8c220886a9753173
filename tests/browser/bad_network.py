"""Stands between a page and the server, and spoils what passes."""

import json
import re
from collections import Counter
from random import Random

PAGE = "<!doctype html><html><body><h1>Sign in to the Wi-Fi</h1></body></html>"
OTHER_BOARD = (
    '<form id="board" action="/elsewhere/" data-stamp="9999"><input name="version" value="9999">'
    "</form>"
)
JUNK_ANSWERS = {
    "html 200": {"status": 200, "content_type": "text/html", "body": PAGE},
    "html 404": {"status": 404, "content_type": "text/html", "body": PAGE},
    "html 429": {"status": 429, "content_type": "text/html", "body": PAGE},
    "untyped 408": {"status": 408},
    "plain 403": {"status": 403, "content_type": "text/plain", "body": "Not now."},
    "empty 200": {"status": 200, "content_type": "text/html", "body": ""},
    "other board": {"status": 200, "content_type": "text/html", "body": OTHER_BOARD},
    "error": {"status": 500, "content_type": "text/plain", "body": "Something went wrong."},
}
JUNK_FRAMES = [
    *("", "null", "[1]", "{", b"\x00", '{"board": 7, "away": 1, "now": "x", "notice": 1}'),
    *(json.dumps({"board": html}) for html in (PAGE, OTHER_BOARD)),
]
FAULTS = ("drop", "delay", "double", "garble")

# Each fault costs seconds of a page's patience, so its clocks run faster.
HURRY = """
  for (const name of ["setTimeout", "setInterval"]) {
    const usual = window[name];
    window[name] = (call, wait = 0, ...rest) => usual(call, wait / 8, ...rest);
  }
  const [now, start] = [Date.now, Date.now()];
  Date.now = () => start + (now() - start) * 8;
"""
# Keeps every message, however briefly it was shown.
LISTEN = """addEventListener("DOMContentLoaded", () => {
  window.told = [];
  const toasts = document.getElementById("toasts");
  const note = () => toasts.textContent && told.push(toasts.textContent);
  new MutationObserver(note).observe(toasts, { childList: true });
})"""


class BadNetwork:
    """Make it before the page is opened. Each way has a deck of fates, shuffled by the seed."""

    def __init__(self, page, seed, clean=4):
        self.page, self.chance, self.clean = page, Random(seed), clean
        self.decks, self.done, self.late = {}, Counter(), []
        self.is_bad = True
        page.add_init_script(f"{HURRY}; {LISTEN}")
        page.route(re.compile(r"^http://[^/]+/(klondike|allfours)/"), self._request)
        page.route_web_socket(re.compile("/socket/"), self._socket)

    def wait(self):
        """Let a moment pass, and perhaps something that was held up."""
        self.page.wait_for_timeout(15)
        if self.late and self.chance.random() < 0.3:
            self.late.pop(self.chance.randrange(len(self.late)))()

    def wait_until(self, script):
        for _ in range(1500):
            if found := self.page.evaluate(script):
                return found
            self.wait()
        raise AssertionError(f"The board froze before {script}, after {self.done}")

    def mend(self):
        self.is_bad = False
        while self.late:
            self.late.pop()()

    def has_spoiled(self, *ways):
        """Whether each of these has met every fault."""
        return all(self.done[way, fault] for way in ways for fault in FAULTS)

    def _fate(self, way):
        if not self.is_bad:
            return None
        deck = self.decks.setdefault(way, [])
        if not deck:
            deck += [*FAULTS, *[None] * self.clean]
            self.chance.shuffle(deck)
        self.done[way, deck[-1]] += 1
        return deck.pop()

    def _request(self, route):
        fate = None if route.request.is_navigation_request() else self._fate("http")
        if fate is None:
            return route.continue_()
        if fate == "delay":
            return self.late.append(route.continue_)
        # Half of the lost and the spoiled reach the server first.
        answer = route.fetch() if fate == "double" or self.chance.random() < 0.5 else None
        if fate == "drop":
            return route.abort()
        if fate == "double":
            return route.continue_()
        if answer and self.chance.random() < 0.5:
            return route.fulfill(response=answer, body=answer.text()[:-200])
        return route.fulfill(**self.chance.choice(list(JUNK_ANSWERS.values())))

    def _socket(self, browser):
        server = browser.connect_to_server()
        browser.on_message(lambda frame: self._frame("up", frame, server.send))
        server.on_message(lambda frame: self._frame("down", frame, browser.send))

    def _frame(self, way, frame, send):
        fate = self._fate(way)
        if fate in (None, "double"):
            send(frame)
        if fate in ("delay", "double"):
            self.late.append(lambda: send(frame))
        if fate == "garble":
            send(self.chance.choice([frame[: len(frame) // 2], *JUNK_FRAMES]))
