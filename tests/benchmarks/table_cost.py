"""Server CPU for an All Fours change and for a Klondike move, against an earlier release.

Both servers start from the same tables and take short turns, so that whatever else the machine
is doing falls on both alike.
"""

import asyncio
import json
import random
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import uvloop

from tests.benchmarks import Figure
from tests.benchmarks._servers import cpu_seconds_of
from tests.benchmarks._tables import BETWEEN_MOVES, LOST_AFTER, sit_down
from tests.benchmarks.moves import Browser
from tests.clients import Caller, moves_in, version_in
from tests.faults.players import is_over, solitaire
from tests.server import ROOT, Server

RELEASE = "ff72e11"
TABLES, TABLE_ROUNDS = 50, 8
KLONDIKE_ROUNDS, MOVES_IN_A_ROUND = 20, 40

_SEAT_PEOPLE = f"""
import json
from tests.benchmarks._tables import seat_people
print(json.dumps(seat_people({TABLES})))
"""


@dataclass
class Cost:
    seconds: float = 0
    count: int = 0

    @property
    def ms_each(self):
        return 1000 * self.seconds / self.count


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        release, data, copy = (Path(scratch, name) for name in ("release", "data", "copy"))
        check_out(RELEASE, release)
        old = Server(data, root=release)
        seated = seat_people_on(old)
        shutil.copytree(data, copy)
        with old, Server(copy) as new:
            changes = uvloop.run(table_costs([old, new], seated))
            yield from compared("An All Fours change", *changes, most=140)
            session = seated[0][1][0]
            yield from compared("A Klondike move", *klondike_costs([old, new], session), most=115)


def compared(name, old, new, most):
    yield Figure(f"{name} on {RELEASE}", old.ms_each, "ms")
    yield Figure(f"{name} now", new.ms_each, "ms")
    yield Figure(f"{name}, now against then", 100 * new.ms_each / old.ms_each, "%", most)


def check_out(commit, folder):
    folder.mkdir()
    files = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=files.stdout, check=True)


def seat_people_on(server):
    """With that checkout's own code, so that its database is one that it can read."""
    done = server.run("shell", "--no-imports", "--command", _SEAT_PEOPLE)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def table_costs(servers, seated):
    rooms = [await sit_down(server, seated) for server in servers]
    # Templates are compiled and caches filled in a round that does not count.
    await asyncio.gather(*map(table_round, rooms))
    costs = [Cost() for _ in servers]
    for _ in range(TABLE_ROUNDS):
        for server, tables, cost in zip(servers, rooms, costs, strict=True):
            cpu, changes = cpu_seconds_of(server), changes_at(tables)
            await table_round(tables)
            cost.seconds += cpu_seconds_of(server) - cpu
            cost.count += changes_at(tables) - changes
    for tables in rooms:
        for table in tables:
            table.leave()
    return costs


async def table_round(tables):
    """A person moves at each table, and the server makes whatever steps follow."""

    async def move(table):
        await asyncio.sleep(random.uniform(0, BETWEEN_MOVES))
        await table.move()
        await table.until(table.mover)

    await asyncio.wait_for(asyncio.gather(*map(move, tables)), BETWEEN_MOVES + LOST_AFTER)


def changes_at(tables):
    return sum(table.players[0].boards for table in tables)


def klondike_costs(servers, session):
    costs, chance = [Cost() for _ in servers], random.Random(0)
    for number in range(1 + KLONDIKE_ROUNDS):
        for server, cost in zip(servers, costs, strict=True):
            seconds, count = klondike_round(server, session, chance)
            if number:
                cost.seconds, cost.count = cost.seconds + seconds, cost.count + count
    return costs


def klondike_round(server, session, chance):
    player = Browser(server, session)
    dealer = Caller(server)
    dealer.cookies["sessionid"] = session
    url = solitaire(dealer)
    player.ask(url)
    cpu, count = cpu_seconds_of(server), 0
    while count < MOVES_IN_A_ROUND and not is_over(player.text):
        move = chance.choice([m for m in moves_in(player.text) if m not in ("undo", "redo")])
        player.ask(url, version=version_in(player.text), move=move, auto_play="on", agree="on")
        count += 1
    return cpu_seconds_of(server) - cpu, count
