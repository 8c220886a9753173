"""Server CPU for a change at a table in three languages, against one in English alone.

Both kinds of table are on one server and take short turns, so other load falls on both alike.
"""

import asyncio
import json
import re
import tempfile
from pathlib import Path

import uvloop

from cardsite.config.network import allow_many_sockets
from tests.benchmarks import Figure
from tests.benchmarks._servers import cpu_seconds_of
from tests.benchmarks._tables import sit_down
from tests.benchmarks.table_cost import Cost, changes_at, table_round
from tests.server import Server

TABLES, ROUNDS = 30, 6
SEATS = ("en", "ar", "ky", "en")
LETTERS = {"ar": "[\u0621-\u064a]", "ky": "[\u0430-\u044f]"}

_SEAT_PEOPLE = f"""
import json
from accounts.backends import SessionStore
from accounts.models import User
from tests.benchmarks._tables import seat_people
seated = seat_people({2 * TABLES})
for _, sessions in seated[{TABLES}:]:
    for session, language in zip(sessions, {SEATS}):
        User.objects.filter(pk=SessionStore(session)["_auth_user_id"]).update(language=language)
print(json.dumps(seated))
"""


def measure():
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch, "data"))
        done = server.run("shell", "--no-imports", "--command", _SEAT_PEOPLE)
        assert done.returncode == 0, done.stderr
        with server:
            one, three = uvloop.run(costs_of(server, json.loads(done.stdout)))
    yield Figure("A change in one language", one.ms_each, "ms")
    yield Figure("A change in three languages", three.ms_each, "ms")
    yield Figure("Three languages against one", 100 * three.ms_each / one.ms_each, "%", 130)


async def costs_of(server, seated):
    rooms = [await sit_down(server, half) for half in (seated[:TABLES], seated[TABLES:])]
    # Templates are compiled and catalogues read in a round that does not count.
    await asyncio.gather(*map(table_round, rooms))
    for table in rooms[1]:
        for player, language in zip(table.players, SEATS, strict=True):
            assert re.search(LETTERS.get(language, ""), player.board), f"No board in {language}"
    costs = [Cost() for _ in rooms]
    for _ in range(ROUNDS):
        for tables, cost in zip(rooms, costs, strict=True):
            cpu, changes = cpu_seconds_of(server), changes_at(tables)
            await table_round(tables)
            cost.seconds += cpu_seconds_of(server) - cpu
            cost.count += changes_at(tables) - changes
    for table in (*rooms[0], *rooms[1]):
        table.leave()
    return costs
