"""People who play in an event by its page alone, and remember what they saw at each table."""

import json
import random
import re
import threading
import time
from http.client import HTTPException
from typing import NamedTuple

from websockets.exceptions import WebSocketException

from games.engine.records import parse_record
from tests.clients import moves_in, version_in
from tests.faults.players import is_over, signed_up
from tests.services import wait_until

_MATCH = re.compile(r'<a (?=[^>]*\bdata-match\b)[^>]*href="([^"]+)"')


class Seen(NamedTuple):
    """A game, from one player's side."""

    won: bool
    hang_jacks: int


def match_in(page):
    found = _MATCH.search(page)
    return found and found[1]


def insist(caller, path, sent=None, partial=False):
    """Ask until the server is there to answer."""

    def answered():
        try:
            answer = caller.ask(path, sent, partial)
        except HTTPException:
            return None
        return answer if answer.status != 503 else None

    answer = wait_until(answered)
    assert answer.status < 500, answer.text
    caller.received.clear()
    return answer


class Entrant(threading.Thread):
    """Goes to each table that the event's page offers. One who is never started never turns up."""

    def __init__(self, server, event):
        super().__init__(daemon=True)
        self.caller, self.event = signed_up(server), event
        self.name = self.caller.name
        self.ready_at, self.dealt_at, self.seen = set(), set(), {}
        self.is_stopping, self.failure = False, None
        self._chance = random.Random(0)

    def press(self, button, **fields):
        answer = insist(self.caller, self.event, {"do": button, **fields})
        assert answer.status == 302, answer.text

    def run(self):
        try:
            while not self.is_stopping:
                if table := match_in(insist(self.caller, self.event).text):
                    while not self._sit_through(table):
                        time.sleep(0.1)
                time.sleep(1)
        except Exception as error:
            self.failure = error

    def finish(self):
        self.is_stopping = True
        if self.ident:
            self.join(90)
        assert not self.is_alive()
        assert self.failure is None

    def _sit_through(self, table):
        """Says whether it saw the table's end, rather than the server's."""
        try:
            with self.caller.connect(table) as socket:
                while not self._act(table, socket, self._next_board(socket)):
                    pass
        except (OSError, WebSocketException):
            return False
        return True

    def _next_board(self, socket):
        while True:
            try:
                if board := json.loads(socket.recv(2)).get("board"):
                    return board
            except TimeoutError:
                socket.send('{"ping": true}')

    def _act(self, table, socket, board):
        if is_over(board):
            record = insist(self.caller, f"{table}record.json").text
            game, won = parse_record(json.loads(record)).replay(), "data-won" in board
            self.seen[table] = Seen(won, game.hang_jacks[game.winner if won else 1 - game.winner])
        elif 'value="ready"' in board:
            self.ready_at.add(table)
            insist(self.caller, f"{table}seats/", {"do": "ready"}, partial=True)
        elif moves := moves_in(board):
            self.dealt_at.add(table)
            move = {"version": version_in(board), "move": self._chance.choice(moves)}
            socket.send(json.dumps(move))
        return is_over(board) or 'class="shut"' in board
