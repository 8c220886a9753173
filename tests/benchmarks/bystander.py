"""One player's moves while a few visitors loop the costliest requests, with rate limits on."""

import http.client
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from random import Random
from threading import Event

from django.core.management import call_command
from django.db import connection

from accounts.models import User
from games import store
from games.engine.klondike.rules import parse_rules
from games.ids import new_id
from games.klondike.play import dealing, moving
from games.klondike.play.referee import REFEREE
from games.models import Seat
from games.referee import Entry
from tests.benchmarks import Figure
from tests.benchmarks._servers import ours, percentile, withheld_seconds
from tests.benchmarks.moves import Solitaire
from tests.clients import Caller
from tests.faults.players import solitaire

SECONDS, READERS, TARGET_MS = 12, 4, 50
LONGEST = moving.MOST_MOVES


def measure():
    call_command("migrate", verbosity=0)
    for name, make_loops in (
        ("nothing", lambda server: []),
        ("reviews", reviews),
        ("restarts", restarts),
        ("both", lambda server: reviews(server) + restarts(server)),
    ):
        # A server for each, so that none begins with its allowances spent.
        with ours(CARDSITE_RATE_LIMITS="on") as server:
            yield from beside(name, server, make_loops(server))
    with ours(CARDSITE_RATE_LIMITS="on") as server:
        yield from stepping(server)


def beside(name, server, loops):
    player = Solitaire(server, new_user(), Random(0))
    stop, waits = Event(), []
    size, withheld, began = database_megabytes(), withheld_seconds(), time.monotonic()
    with ThreadPoolExecutor(len(loops) or 1) as threads:
        running = [threads.submit(repeat, loop, stop) for loop in loops]
        try:
            while time.monotonic() < began + SECONDS:
                waits += player.to_and_fro()
                time.sleep(0.05)
        finally:
            stop.set()
    statuses = [status for each in running for status in each.result()]
    assert set(statuses) <= {200, 302, 429}, set(statuses)
    name = f"Beside {name}:"
    yield Figure(f"{name} a move, median", statistics.median(waits), "ms", TARGET_MS)
    yield Figure(f"{name} a move, 95th percentile", percentile(waits, 0.95), "ms", TARGET_MS)
    yield Figure(f"{name} a move, longest", max(waits), "ms")
    yield Figure(f"{name} withheld", 100 * (withheld_seconds() - withheld) / SECONDS, "%")
    if loops:
        refused = statuses.count(429)
        yield Figure(f"{name} served", len(statuses) - refused, "times", 1, more_is_better=True)
        yield Figure(f"{name} refused", refused, "times")
        yield Figure(f"{name} the database grew", database_megabytes() - size, "MB")


def stepping(server):
    """With an arrow key held down, which asks for 30 frames a second."""
    url, caller, steps = f"{long_game(new_user(), is_over=True)}review/", Caller(server), 300
    caller.ask(url, partial=False)
    began = time.perf_counter()
    for at in range(LONGEST - steps, LONGEST):
        assert caller.ask(f"{url}?at={at}").status == 200
    taken = 1000 * (time.perf_counter() - began) / steps
    # The allowance is half of each second.
    yield Figure("A step through the longest game's review", taken, "ms", 500 / 30)


def reviews(server):
    """Each from an address of its own, and so with its own allowance and its own turn."""
    url = f"{long_game(new_user(), is_over=True)}review/?at={LONGEST}"
    return [partial(read, server, url, f"127.0.0.{2 + n}") for n in range(READERS)]


def restarts(server):
    """A guest plays on from ever other moves, so that none is taken for a double click."""
    guest = Caller(server)
    user = Seat.objects.get(game__public_id=solitaire(guest).split("/")[2]).user
    url, moves = f"{long_game(user)}restart/", cycle(range(LONGEST, LONGEST // 2, -1))
    return [lambda: guest.ask(url, {"at": next(moves)}, partial=False).status]


def repeat(request, stop):
    return [request() for _ in iter(stop.is_set, True)]


def read(server, url, address):
    line = http.client.HTTPConnection("127.0.0.1", server.port, 60, (address, 0))
    with closing(line):
        line.request("GET", url, headers={"Accept-Encoding": "gzip"})
        response = line.getresponse()
        response.read()
    return response.status


def long_game(user, is_over=False):
    """The address of a game that has gone round the stock for as long as it may."""
    game = dealing.deal(user, parse_rules("relaxed-1"))
    first, *rest = islice(cycle([Entry(0, "draw")] * 24 + [Entry(0, "recycle")]), LONGEST)
    follow_ups = iter([rest, []])
    store.play(REFEREE, game, 0, first, lambda state: next(follow_ups))
    if is_over:
        moving.give_up(user, game)
    return game.get_absolute_url()


def new_user():
    return User.objects.create_user(f"p-{new_id()}")


def database_megabytes():
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return cursor.fetchone()[0] / 2**20
