"""A whole Klondike move over HTTP, beside stock Django's empty page for a signed-in user."""

import gzip
import http.client
import random
import statistics
import time
from urllib.parse import urlencode

from django.core.management import call_command

from accounts.models import User
from games.engine.klondike.rules import parse_rules
from games.ids import new_id
from games.klondike.play import dealing
from tests.benchmarks import Figure
from tests.benchmarks._servers import ours, stock
from tests.clients import CSRF, moves_in, session_of, version_in

ROUNDS, EACH_ROUND = 20, 50


class Browser:
    """Keeps its connection open and takes gzip, and times only the wait for an answer."""

    def __init__(self, server, session):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port)
        self.headers = {
            "Cookie": f"csrftoken={CSRF}; sessionid={session}",
            "X-CSRFToken": CSRF,
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
        }

    def ask(self, path, **sent):
        body = urlencode(sent).encode() or None
        began = time.perf_counter()
        self.connection.request("POST" if sent else "GET", path, body, self.headers)
        response = self.connection.getresponse()
        content = response.read()
        taken = 1000 * (time.perf_counter() - began)
        assert response.status == 200, response.status
        self.text = gzip.decompress(content).decode() if content else ""
        return taken


class Solitaire(Browser):
    def __init__(self, server, user, chance):
        super().__init__(server, session_of(user))
        self.user, self.chance = user, chance
        self.deal()

    def deal(self):
        self.url = dealing.deal(self.user, parse_rules("relaxed-1")).get_absolute_url()
        self.ask(self.url)

    def move(self, move=None):
        """Any move, with automatic play as a page has it, or else only this one."""
        offered = [each for each in moves_in(self.text) if each not in ("undo", "redo")]
        sent = {"version": version_in(self.text), "move": move or self.chance.choice(offered)}
        return self.ask(self.url, **sent, auto_play="" if move else "on", agree="on")

    def to_and_fro(self):
        """Leaves the cards as they were, so that games of any length can be compared."""
        return [self.move("draw"), self.move("undo")]


def measure():
    call_command("migrate", verbosity=0)
    chance = random.Random(0)
    users = [User.objects.create_user(f"p-{new_id()}") for _ in range(3)]
    with ours() as site, stock() as plain:
        player = Solitaire(site, users[0], chance)
        visitor = Browser(plain, session_of(users[0], "django.contrib.auth.backends.ModelBackend"))
        moves, pages = [], []
        for _ in range(ROUNDS):
            player.deal()
            moves += [player.move() for _ in range(EACH_ROUND) if "data-over" not in player.text]
            pages += [visitor.ask("/empty/") for _ in range(EACH_ROUND)]
        move, page = statistics.median(moves), statistics.median(pages)
        yield Figure("Stock Django, an empty signed-in page", page, "ms")
        yield Figure("A Klondike move", move, "ms")
        yield Figure("A move against that page", 100 * move / page, "%", 100)

        long = Solitaire(site, users[1], chance)
        while version_in(long.text) < 1000 or "draw" not in moves_in(long.text):
            long.move("draw" if "draw" in moves_in(long.text) else "recycle")
        short = Solitaire(site, users[2], chance)
        late, early = [], []
        for _ in range(100):
            late += long.to_and_fro()
            early += short.to_and_fro()
        ratio = statistics.median(late) / statistics.median(early)
        yield Figure("A move or undo after 1,000, against an early one", 100 * ratio, "%", 125)
