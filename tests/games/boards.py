"""Reads a board as a script would: by its form."""

import re

from bs4 import BeautifulSoup

HTMX = {"HX-Request": "true"}


class Board:
    def __init__(self, html):
        self.form = BeautifulSoup(html, "html.parser").select_one("#board")

    @property
    def version(self):
        return int(self.form.select_one("[name=version]")["value"])

    @property
    def moves(self):
        return self.values_of("move")

    @property
    def refusal(self):
        return self.text("[data-refusal]")

    @property
    def refusal_kind(self):
        return self.form.select_one("[data-refusal]")["data-refusal"]

    def values_of(self, name):
        return [button["value"] for button in self.form.select(f"button[name={name}]")]

    def cards(self, within=""):
        return [card["data-card"] for card in self.form.select(f"{within} [data-card]")]

    def text(self, selector):
        return " ".join(word for part in self.form.select(selector) for word in part.text.split())


def look(client, url):
    response = client.get(url, headers=HTMX)
    assert response.status_code == 200
    return Board(response.text)


def post(client, url, status=200, **sent):
    """Send a form as htmx does, and read the board that answers it."""
    response = client.post(url, sent, headers=HTMX)
    assert response.status_code == status, response.text
    return Board(response.text)


def play(client, url, moves, status=200, **more):
    """Make these moves in turn, each on the board that the last one left."""
    board = look(client, url)
    for move in moves.split():
        board = post(client, url, status, version=board.version, move=move, **more)
    return board


def without_csrf(html):
    return re.sub(r'(name="csrfmiddlewaretoken" value=")\w+', r"\1", html)
