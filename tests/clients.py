"""Talks to the real server as a script would, by forms and sockets, keeping all that it is sent."""

import http.client
import json
import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

CSRF = "a" * 32


def session_of(user, backend=None):
    client = Client()
    client.force_login(user, backend)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def version_in(board):
    return int(re.search(r'name="version" value="(\d+)"', board)[1])


def moves_in(board):
    return re.findall(r'name="move" value="([^"]+)"', board.replace("&gt;", ">"))


class Caller:
    def __init__(self, server, user=None, language="en"):
        self.server, self.language = server, language
        self.cookies = {"csrftoken": CSRF}
        if user:
            self.cookies[settings.SESSION_COOKIE_NAME] = session_of(user)
        self.received = []

    @property
    def headers(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        token = self.cookies["csrftoken"]
        return {"Cookie": cookie, "X-CSRFToken": token, "Accept-Language": self.language}

    def ask(self, path, sent=None, partial=True):
        """The response, with its body as `text`. Redirects are not followed."""
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        try:
            method, body = ("GET", None) if sent is None else ("POST", urlencode(sent))
            connection.request(
                method, path, body, headers | ({"HX-Request": "true"} if partial else {})
            )
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        self.received.append(f"{response.headers}{response.text}")
        return response

    def connect(self, table_url, **options):
        address = f"ws://127.0.0.1:{self.server.port}{table_url}socket/"
        return connect(address, additional_headers=self.headers, proxy=None, **options)

    def open(self, table_url, **options):
        """Connect for as long as the server runs."""
        self.socket = self.server.sockets.enter_context(self.connect(table_url, **options))
        return self.socket

    def send(self, **frame):
        self.socket.send(json.dumps(frame))

    def hear(self, key):
        """The next frame that has this key."""
        while True:
            self.received.append(self.socket.recv(timeout=60))
            if key in (frame := json.loads(self.received[-1])):
                return frame[key]

    def board_at(self, version):
        """The first board of a game that is at least this new."""
        while 'name="version"' not in (board := self.hear("board")) or version_in(board) < version:
            pass
        return board


def boards_at(callers, version):
    """A board for each, all of one version, which is at least this one."""
    boards = [caller.board_at(version) for caller in callers]
    while (newest := max(map(version_in, boards))) > min(map(version_in, boards)):
        boards = [
            board if version_in(board) == newest else caller.board_at(newest)
            for caller, board in zip(callers, boards, strict=True)
        ]
    return boards
