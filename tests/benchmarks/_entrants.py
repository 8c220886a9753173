"""Hundreds of people playing in one event, each on one socket at a time, as in one tab."""

import asyncio
import json
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from games.allfours.models import find_table
from tests.clients import CSRF, moves_in, version_in
from tests.games.allfours.tables import set_score

MOVES_A_SECOND = 40
"""In all, which in the first round is a move every 3 s at each table."""
QUICKEST_MOVE = 0.05
BETWEEN_PINGS = 8
TO_READ_THE_NOTICE = 20
"""Seconds, at most, before a player taps it in the first round. Each round halves that."""


class Visitor:
    def __init__(self, server, session=""):
        self.port, self.cookie = server.port, f"csrftoken={CSRF}; sessionid={session}"

    async def ask(self, path, sent=None, partial=False):
        """The response's body."""
        body = urlencode(sent or {})
        lines = [
            f"{'POST' if sent else 'GET'} {path} HTTP/1.0",
            f"Host: 127.0.0.1:{self.port}",
            f"Cookie: {self.cookie}",
            f"X-CSRFToken: {CSRF}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *(["HX-Request: true"] if partial else []),
        ]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write("\r\n".join([*lines, "", body]).encode())
        head, _, text = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        assert head.split()[1] in ("200", "302"), f"{path}: {head}"
        return text

    def connect(self, path):
        return connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers={"Cookie": self.cookie},
            ping_interval=None,
            open_timeout=120,
            proxy=None,
        )


async def hear(socket):
    """The next frame. It sends a heartbeat whenever the socket has been quiet."""
    while True:
        try:
            async with asyncio.timeout(BETWEEN_PINGS):
                return json.loads(await socket.recv())
        except TimeoutError:
            await socket.send('{"ping": true}')


@dataclass
class Tables:
    """When things were first seen, by a table's address."""

    offered: dict = field(default_factory=lambda: defaultdict(list))
    """To each of its players."""
    ended: dict = field(default_factory=dict)
    shortened: set = field(default_factory=set)
    feeders: dict = field(default_factory=lambda: defaultdict(set))

    def thinking_time(self):
        in_play = len(self.offered) - len(self.ended)
        return max(QUICKEST_MOVE, in_play / MOVES_A_SECOND) * random.uniform(0.5, 1.5)

    def waits(self):
        """From the last result that a match needed until all its players had been told."""
        return [
            max(self.offered[table]) - max(self.ended[each] for each in before)
            for table, before in self.feeders.items()
        ]


def bring_to_game_point(address):
    """One process cannot play 255 whole games in five minutes."""
    set_score(find_table(public_id=address.split("/")[2]), 6, 6)


class Player(Visitor):
    def __init__(self, server, session, tables, rounds):
        super().__init__(server, session)
        self.tables, self.rounds, self.is_listening = tables, rounds, asyncio.Event()

    async def play(self):
        """Until they lose, or have won the final."""
        async with self.connect("/notices/") as socket:
            self.is_listening.set()
            table = await self._offer(socket)
        for round_ in range(1, self.rounds + 1):
            await asyncio.sleep(random.uniform(0, TO_READ_THE_NOTICE / 2 ** (round_ - 1)))
            async with self.connect(f"{table}socket/") as socket:
                await self.ask(f"{table}seats/", {"do": "ready"}, partial=True)
                if not await self._wins(table, socket) or round_ == self.rounds:
                    return
                last, table = table, await self._offer(socket, table)
                self.tables.feeders[table].add(last)

    async def _offer(self, socket, last=None):
        while (table := (await hear(socket)).get("summons")) in (None, "", last):
            pass
        self.tables.offered[table].append(time.perf_counter())
        return table

    async def _wins(self, table, socket):
        while True:
            board = (await hear(socket)).get("board", "")
            if 'data-phase="over"' in board:
                self.tables.ended.setdefault(table, time.perf_counter())
                return "data-won" in board
            if "data-my-turn" in board and (moves := moves_in(board)):
                if table not in self.tables.shortened:
                    self.tables.shortened.add(table)
                    await asyncio.to_thread(bring_to_game_point, table)
                await asyncio.sleep(self.tables.thinking_time())
                move = {"version": version_in(board), "move": random.choice(moves)}
                await socket.send(json.dumps(move))
