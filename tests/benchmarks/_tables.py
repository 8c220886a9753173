"""Many tables of four people, played over real sockets as browsers would play them."""

import asyncio
import gc
import json
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

import uvloop
from django.core.management import call_command
from django.utils import timezone
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from accounts.models import User
from cardsite.config.network import allow_many_sockets
from games import store
from games.allfours.play.auto_moves import table_step
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import move_entry
from games.engine.allfours.game import legal_moves
from games.ids import new_id
from games.models import Game
from tests.benchmarks._servers import cpu_seconds_of, megabytes_of, percentile, withheld_seconds
from tests.clients import session_of
from tests.games.allfours.tables import started_table

BETWEEN_MOVES = 2
BETWEEN_PINGS = 8  # As a page pings while boards are arriving.
WARM_UP = 6
LOST_AFTER = 10
ENDLESS = 99  # Games in a match.

_VERSION = re.compile(r'name="version" value="(\d+)"')
_MOVE = re.compile(r'name="move" value="([^"]+)"')


def seat_people(tables):
    """Each table's address and its four sessions. Earlier tables' clocks are stopped."""
    call_command("migrate", verbosity=0)
    Game.objects.filter(ended_at=None).update(ended_at=timezone.now())
    Game.objects.update(due_at=None)
    seated = []
    with store.writing():
        for _ in range(tables):
            users = User.objects.bulk_create(User(username=f"p-{new_id()}") for _ in range(4))
            table = started_table(users, hands={}, best_of=ENDLESS, clock=60)
            play_a_part(table.game)
            seated.append((table.get_absolute_url(), [session_of(user) for user in users]))
    return seated


def play_a_part(game):
    """Real tables are at every point of a game, so that some end in any few seconds."""
    sitting, entries = REFEREE.load(game), []
    while not sitting.play.is_over:
        if (seat := sitting.play.turn) is None:
            entries.append(table_step(sitting))
        else:
            entries.append(move_entry(seat, random.choice(legal_moves(sitting.play))))
        sitting = sitting.after(entries[-1])
    if part := entries[: random.randrange(len(entries))]:
        rest = iter([part[1:], []])
        store.play(REFEREE, game, game.version, part[0], lambda _: next(rest))


@dataclass
class Run:
    """A wait runs from when a move was due to be sent until all four players have its board."""

    waits: list = field(default_factory=list)
    lost: int = 0
    megabytes: list = field(default_factory=list)
    core_share: float = 0
    withheld_share: float = 0

    @property
    def delivered(self):
        return 100 * len(self.waits) / max(1, len(self.waits) + self.lost)

    def wait_ms(self, share):
        return 1000 * percentile(self.waits + [LOST_AFTER] * self.lost or [LOST_AFTER], share)


class Player:
    def __init__(self, changed):
        self.changed, self.stamp, self.board = changed, -1, ""
        self.boards = 0

    async def sit(self, server, path, session):
        self.socket = await connect(
            f"ws://127.0.0.1:{server.port}{path}socket/",
            additional_headers={"Cookie": f"sessionid={session}"},
            ping_interval=None,
            open_timeout=120,
            proxy=None,
        )
        self.tasks = [asyncio.create_task(job()) for job in (self._listen, self._ping)]

    async def _listen(self):
        with suppress(WebSocketException):
            async for text in self.socket:
                if "board" in (frame := json.loads(text)):
                    self.stamp, self.board = frame["stamp"], frame["board"]
                    self.boards += 1
                    self.changed.set()

    async def _ping(self):
        await asyncio.sleep(random.uniform(0, BETWEEN_PINGS))
        with suppress(WebSocketException):
            while True:
                await self.socket.send('{"ping": true}')
                await asyncio.sleep(BETWEEN_PINGS)


class Table:
    def __init__(self):
        self.changed = asyncio.Event()
        self.players = [Player(self.changed) for _ in range(4)]

    async def until(self, condition):
        while not (found := condition()):
            self.changed.clear()
            await self.changed.wait()
        return found

    def mover(self):
        stamp = max(player.stamp for player in self.players)
        return next((p for p in self.players if p.stamp == stamp and "my-turn" in p.board), None)

    async def move(self):
        mover = await self.until(self.mover)
        stamp, version = mover.stamp, _VERSION.search(mover.board)[1]
        move = random.choice(_MOVE.findall(mover.board))
        await mover.socket.send(json.dumps({"version": version, "move": move}))
        await self.until(lambda: all(player.stamp > stamp for player in self.players))

    def leave(self):
        for player in self.players:
            player.socket.transport.abort()

    async def play(self, run, start, end):
        due = start - WARM_UP + random.uniform(0, BETWEEN_MOVES)
        while due < end and time.perf_counter() < end:
            await asyncio.sleep(due - time.perf_counter())
            try:
                await asyncio.wait_for(self.move(), LOST_AFTER)
            except (TimeoutError, WebSocketException):
                run.lost += 1
                due = time.perf_counter()
            else:
                if due >= start:
                    run.waits.append(time.perf_counter() - due)
            due += BETWEEN_MOVES


def play(server, seated, seconds, beside=None):
    """`beside` is a coroutine function that loads the server in another way meanwhile."""
    allow_many_sockets()
    random.seed(0)
    gc.disable()  # Its pauses here would be counted against the server.
    try:
        return uvloop.run(_play(server, seated, seconds, beside))
    finally:
        gc.enable()


async def sit_down(server, seated):
    tables, door = [Table() for _ in seated], asyncio.Semaphore(8)

    async def arrive(table, path, sessions):
        async with door:
            for player, session in zip(table.players, sessions, strict=True):
                await player.sit(server, path, session)

    await asyncio.gather(*(arrive(t, *each) for t, each in zip(tables, seated, strict=True)))
    return tables


async def _play(server, seated, seconds, beside):
    run, tables = Run(), await sit_down(server, seated)
    start = time.perf_counter() + WARM_UP
    playing = asyncio.gather(*(table.play(run, start, start + seconds) for table in tables))
    other = asyncio.create_task(beside(server) if beside else asyncio.sleep(0))
    await asyncio.sleep(WARM_UP)
    cpu, withheld = cpu_seconds_of(server), withheld_seconds()
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        run.megabytes.append(megabytes_of(server))
    run.core_share = 100 * (cpu_seconds_of(server) - cpu) / (time.perf_counter() - start)
    run.withheld_share = 100 * (withheld_seconds() - withheld) / (time.perf_counter() - start)
    await playing
    if other.done():
        other.result()
    other.cancel()
    for table in tables:
        table.leave()
    return run
