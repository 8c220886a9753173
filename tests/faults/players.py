"""People who play through forms and sockets, and remember every move that was acknowledged."""

import json
import random
import threading
import time
from http.client import HTTPException

from websockets.exceptions import WebSocketException

from games.ids import new_id
from tests.clients import Caller, boards_at, moves_in, version_in
from tests.services import wait_until

PASSWORD = "doubles and pholourie"


def signed_up(server):
    caller = Caller(server)
    caller.name = f"player-{new_id()}"
    form = {"username": caller.name, "password1": PASSWORD, "password2": PASSWORD}
    assert caller.ask("/accounts/signup/", form, partial=False).status == 302
    return caller


def new_game(caller, kind, **form):
    response = caller.ask(f"/{kind}/new/", form, partial=False)
    assert response.status == 302, response.text
    return response.headers["Location"]


def solitaire(caller):
    return new_game(caller, "klondike", rules="relaxed-1", deal="random")


def practice(caller):
    return new_game(caller, "allfours", rules="classic", bots=3, level="beginner")


def table_of(callers, **choices):
    url = new_game(callers[0], "allfours", rules="classic", **choices)
    for seat, caller in enumerate(callers[1:], 1):
        assert caller.ask(f"{url}seats/", {"sit": seat}).status == 200
    return url


def is_over(board):
    return 'data-phase="over"' in board or "data-over" in board


def next_turn(callers, url):
    """Who may move, and their board, found by polling."""

    def look():
        boards = ((caller, caller.ask(url).text) for caller in callers)
        return next((found for found in boards if moves_in(found[1])), None)

    return wait_until(look)


def move_by_post(callers, url):
    caller, board = next_turn(callers, url)
    answer = caller.ask(url, {"version": version_in(board), "move": moves_in(board)[0]})
    assert answer.status == 200, answer.text
    return version_in(answer.text)


def move_by_socket(callers, version):
    """Wait until all have a board with a turn on it, move, and give the version to come."""
    while True:
        boards = boards_at(callers, version)
        version = max(map(version_in, boards))
        if all(map(is_over, boards)):
            return None
        for caller, board in zip(callers, boards, strict=True):
            if moves_in(board):
                caller.send(version=version_in(board), move=moves_in(board)[0])
                return version + 1
        version += 1


class Persistent(threading.Thread):
    """Plays game after game until told to stop. Like a page, it sends a move until answered."""

    def __init__(self, server, start_game, by_socket=False):
        super().__init__(daemon=True)
        self.caller, self.by_socket = Caller(server), by_socket
        self.url = start_game(self.caller)
        self.acknowledged, self.statuses = [], set()
        self.is_stopping, self.failure = False, None
        self._chance = random.Random(0)

    def run(self):
        try:
            while not self.is_stopping:
                self._take_a_turn()
        except Exception as error:
            self.failure = error

    def finish(self):
        self.is_stopping = True
        self.join(90)
        assert not self.is_alive()
        assert self.failure is None

    def _take_a_turn(self):
        board = self._insist(self.url).text
        moves = [move for move in moves_in(board) if move not in ("undo", "redo")]
        if is_over(board) or (not moves and "klondike" in self.url):
            form = {"rules": "relaxed-1", "deal": "random"}
            if "allfours" in self.url:
                form = {"rules": "classic", "bots": 3, "level": "beginner"}
            self.url = self._insist(f"/{self.url.split('/')[1]}/new/", form).headers["Location"]
        elif moves:
            sent = {"version": version_in(board), "move": self._chance.choice(moves)}
            if not (self.by_socket and self._is_answered_by_socket(sent)):
                answer = self._insist(self.url, sent)
                assert answer.status == 200 or 'data-refusal="Repeated"' in answer.text
            self.acknowledged.append((self.url, sent["version"] + 1, sent["move"]))
        time.sleep(0.02)

    def _is_answered_by_socket(self, sent):
        try:
            with self.caller.connect(self.url) as socket:
                socket.send(json.dumps(sent))
                while True:
                    board = json.loads(socket.recv(60)).get("board")
                    if board and version_in(board) > sent["version"]:
                        return True
        except (OSError, WebSocketException):
            return False

    def _insist(self, path, sent=None):
        def answered():
            try:
                answer = self.caller.ask(path, sent)
            except HTTPException:
                return None
            self.statuses.add(answer.status)
            return answer if answer.status != 503 else None

        return wait_until(answered)


def all_move_again(players, times=3):
    counts = [len(player.acknowledged) + times for player in players]
    for player, count in zip(players, counts, strict=True):
        wait_until(lambda p=player, n=count: len(p.acknowledged) >= n or p.failure)
        assert player.failure is None


PEOPLES_MOVES = """
    SELECT '/' || g.kind || '/' || coalesce(t.public_id, g.public_id) || '/', m.number, m.text
    FROM games_move m JOIN games_game g ON g.id = m.game_id
    LEFT JOIN allfours_table t ON t.game_id = g.id WHERE m.seat = 0
"""


def assert_stored_once(players, stored):
    """`stored` are the rows of `PEOPLES_MOVES`. Nothing is missing, and nothing is extra."""
    urls = {url for player in players for url, _, _ in player.acknowledged}
    acknowledged = [move for player in players for move in player.acknowledged]
    assert sorted(row for row in stored if row[0] in urls) == sorted(acknowledged)
    assert not any(500 in player.statuses for player in players)
