"""A knockout of 256 pairs, played to its end over real sockets while people watch its page.

Games last a hand. A few watchers and a crowd of them take turns, and each fetches as a page
does.
"""

import asyncio
import gc
import json
import random
import time
from itertools import cycle

import uvloop
from django.core.management import call_command

from accounts.models import User
from cardsite.config.network import allow_many_sockets
from games import store
from games.engine.competitions import knockout
from games.events.actions import entries
from games.events.models import Event
from games.ids import new_id
from tests.benchmarks import Figure
from tests.benchmarks._entrants import Player, Tables, Visitor, hear
from tests.benchmarks._servers import cpu_seconds_of, ours, percentile
from tests.clients import Caller, session_of

PAIRS = 256
FEW, MANY = 4, 400
TURN_SECONDS = 30
"""Longer than the time over which a crowd spreads its fetches."""
BETWEEN_LOOKS = 0.5
GIVE_UP_AFTER = 290


def entered(server, organiser, pairs):
    """The event's address, and its players' sessions."""
    form = {"name": "The Gold Cup", "format": "knockout", "rules": "custom", "target": 7}
    url = Caller(server, organiser).ask("/events/new/", form | {"best_of": 1}).headers["Location"]
    event = Event.objects.get(public_id=url.split("/")[2])
    with store.writing():
        users = User.objects.bulk_create(User(username=f"p-{new_id()}") for _ in range(2 * pairs))
        for pair in zip(users[::2], users[1::2], strict=True):
            entries.add_entry(event, pair)
        return url, [session_of(user) for user in users]


async def watch(visitor, url):
    """As `static/events/follow.js` does."""
    await asyncio.sleep(random.uniform(0, 2))
    async with visitor.connect(f"{url}socket/") as socket:
        shown = (await hear(socket))["revision"]
        while True:
            news = await hear(socket)
            if news.get("revision", 0) > shown:
                await asyncio.sleep(max(1, news["spread"] / 1000 * random.uniform(0.5, 1.5)))
                page = await visitor.ask(url, partial=True)
                shown = int(page.split('data-revision="')[1].split('"')[0])
                await socket.send('{"ping": true}')


async def look_on(server, url, reader, crowds, turn_seconds):
    """Times the whole page, as a player gets it. `crowds` has a list for each size of crowd."""
    for size in cycle(crowds):
        async with asyncio.TaskGroup() as group:
            watchers = [group.create_task(watch(Visitor(server), url)) for _ in range(size)]
            until = time.perf_counter() + turn_seconds
            while (asked := time.perf_counter()) < until:
                await reader.ask(url)
                crowds[size].append(1000 * (time.perf_counter() - asked))
                await asyncio.sleep(BETWEEN_LOOKS)
            for watcher in watchers:
                watcher.cancel()


async def hold(server, url, organiser, sessions, crowds, turn_seconds):
    tables, rounds = Tables(), knockout.rounds(len(sessions) // 2)
    players = [Player(server, session, tables, rounds) for session in sessions]
    async with asyncio.timeout(GIVE_UP_AFTER), asyncio.TaskGroup() as group:
        playing = []
        for player in players:
            playing.append(group.create_task(player.play()))
            await player.is_listening.wait()
        cpu, started = cpu_seconds_of(server), time.perf_counter()
        await organiser.ask(url, {"do": "start"})
        drawn = time.perf_counter()
        looking = group.create_task(look_on(server, url, players[0], crowds, turn_seconds))
        await asyncio.wait(playing)
        looking.cancel()
        while (results := json.loads(await organiser.ask(f"{url}results.json")))[
            "status"
        ] != "over":
            await asyncio.sleep(0.2)
    seconds = time.perf_counter() - started
    first = [times for table, times in tables.offered.items() if table not in tables.feeders]
    played = sum(match["how"] == "played" for match in results["matches"])
    waits = [1000 * wait for wait in tables.waits()]
    return [
        Figure("Matches played out", played, "", len(sessions) // 2 - 1, more_is_better=True),
        Figure("The draw", 1000 * (drawn - started), "ms", 2000),
        Figure("Every first match offered", max(map(max, first)) - started, "s"),
        Figure("From a result to the next match: median", percentile(waits, 0.5), "ms"),
        Figure("From a result to the next match: longest", max(waits), "ms", 1000),
        Figure("The whole event", seconds, "s"),
        Figure("Use of a core", 100 * (cpu_seconds_of(server) - cpu) / seconds, "%"),
    ]


def measure(pairs=PAIRS, many=MANY, turn_seconds=TURN_SECONDS):
    """`pairs` is a power of two, from 4."""
    call_command("migrate", verbosity=0)
    allow_many_sockets()
    random.seed(0)
    user, crowds = User.objects.create_user(f"o-{new_id()}"), {FEW: [], many: []}
    with ours() as server:
        url, sessions = entered(server, user, pairs)
        organiser = Visitor(server, session_of(user))
        gc.disable()  # Its pauses here would be counted against the server.
        try:
            yield from uvloop.run(hold(server, url, organiser, sessions, crowds, turn_seconds))
        finally:
            gc.enable()
        assert server.errors() == ""
    for size, times in crowds.items():
        yield Figure(f"Its page, with {size} watching: median", percentile(times, 0.5), "ms")
        yield Figure(f"Its page, with {size} watching: p95", percentile(times, 0.95), "ms", 100)
