"""What an All Fours change costs on SQLite, and on PostgreSQL and Redis with 1, 2 and 4 processes.

Each socket goes to a process by chance, as behind a load balancer. All that the servers do
meanwhile counts, so heartbeats and idle clocks are in the cost.
"""

import asyncio
import json
import random
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import redis
import uvloop

from cardsite.config.network import allow_many_sockets
from tests.benchmarks import Figure
from tests.benchmarks._tables import BETWEEN_MOVES, WARM_UP, Table
from tests.benchmarks.table_cost import changes_at
from tests.server import Server
from tests.services import Postgres, Redis

TABLES, SECONDS, PROCESSES = 100, 16, (1, 2, 4)
# With no pause at all, a step would be made before any other process could see that it is due.
SETTINGS = {"CARDSITE_PACE": "0.25", "CARDSITE_SECRET_KEY": "the same for every process" * 3}

_SEAT_PEOPLE = """
import json
from tests.benchmarks._tables import seat_people
print(json.dumps(seat_people({})))
"""


class Used(NamedTuple):
    python_ms: float
    postgres_ms: float = 0
    redis_ms: float = 0
    queries: float = 0
    redis_bytes: float = 0

    @property
    def total_ms(self):
        return self.python_ms + self.postgres_ms + self.redis_ms


class CountingPostgres(Postgres):
    def command(self):
        return [*super().command(), "-c", "shared_preload_libraries=pg_stat_statements"]

    def queries(self):
        self.ask("CREATE EXTENSION IF NOT EXISTS pg_stat_statements")
        return int(self.ask("SELECT sum(calls) FROM pg_stat_statements")[0][0])


def measure():
    alone = on_sqlite()
    yield Figure("SQLite: Python", alone.python_ms, "ms")
    costs = []
    for count, cost in on_postgresql():
        costs.append(cost)
        at = f"{count} on PostgreSQL:"
        yield Figure(f"{at} Python", cost.python_ms, "ms")
        yield Figure(f"{at} PostgreSQL", cost.postgres_ms, "ms")
        yield Figure(f"{at} Redis", cost.redis_ms, "ms")
        yield Figure(f"{at} queries", cost.queries, "")
        yield Figure(f"{at} into and out of Redis", cost.redis_bytes / 1000, "KB")
        yield Figure(
            f"{at} Python against SQLite", 100 * cost.python_ms / alone.python_ms, "%", 130
        )
    one, most = costs[0], costs[-1]
    yield Figure(
        "All CPU, four processes against one", 100 * most.total_ms / one.total_ms, "%", 115
    )
    # Each process looks for deadlines once a second, however little is played.
    yield Figure("Queries, four processes against one", 100 * most.queries / one.queries, "%", 105)


def on_sqlite():
    with tempfile.TemporaryDirectory() as data:
        server = Server(data, **SETTINGS)
        seated = seat_people_on(server)
        with server:
            return cost_of_a_change([server], seated, lambda: Used(cpu_ms_of(server)))


def on_postgresql():
    with CountingPostgres() as postgres, Redis() as cache, ExitStack() as running:
        data = running.enter_context(tempfile.TemporaryDirectory())
        shared = SETTINGS | {"DATABASE_URL": postgres.create("cards"), "REDIS_URL": cache.url}
        seated, servers = seat_people_on(Server(data, **shared)), []

        def used():
            with redis.Redis.from_url(cache.url) as client:
                stats = client.info("stats")
            return Used(
                sum(map(cpu_ms_of, servers)),
                cpu_ms_of(postgres, with_children=True),
                cpu_ms_of(cache),
                postgres.queries(),
                stats["total_net_input_bytes"] + stats["total_net_output_bytes"],
            )

        for count in PROCESSES:
            while len(servers) < count:
                servers.append(running.enter_context(Server(data, **shared)))
            yield count, cost_of_a_change(servers, seated, used)


def seat_people_on(server):
    done = server.run("shell", "--no-imports", "--command", _SEAT_PEOPLE.format(TABLES))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def cpu_ms_of(server, with_children=False):
    """With its children, both those that live and those that have ended. This needs Linux."""
    pid = server.process.pid
    if not with_children:
        return 10 * sum(map(int, _stat(Path(f"/proc/{pid}/stat"))[11:13]))
    everyone = ((path.parent.name, _stat(path)) for path in Path("/proc").glob("[0-9]*/stat"))
    family = (stat for name, stat in everyone if str(pid) in (name, *stat[1:2]))
    return 10 * sum(int(ticks) for stat in family for ticks in stat[11:15])


def _stat(path):
    try:
        return path.read_text().rsplit(")", 1)[1].split()
    except OSError:  # It has just ended.
        return []


def cost_of_a_change(servers, seated, used):
    allow_many_sockets()
    random.seed(0)
    return uvloop.run(_play(servers, seated, used))


async def _play(servers, seated, used):
    tables, door = [Table() for _ in seated], asyncio.Semaphore(8)

    async def arrive(table, path, sessions):
        async with door:
            for player, session in zip(table.players, sessions, strict=True):
                await player.sit(random.choice(servers), path, session)

    async def keep_playing(table):
        while True:
            await table.until(table.mover)
            await asyncio.sleep(random.uniform(0, 2 * BETWEEN_MOVES))
            await table.move()

    await asyncio.gather(*(arrive(t, *each) for t, each in zip(tables, seated, strict=True)))
    playing = [asyncio.create_task(keep_playing(table)) for table in tables]
    await asyncio.sleep(WARM_UP)
    before, changes = used(), changes_at(tables)
    await asyncio.sleep(SECONDS)
    after, changes = used(), changes_at(tables) - changes
    for table, task in zip(tables, playing, strict=True):
        assert task.cancel(), task.exception()
        table.leave()
    return Used(*((end - start) / changes for start, end in zip(before, after, strict=True)))
