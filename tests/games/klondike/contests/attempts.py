"""Plays a daily deal as a browser does."""

from tests.games.boards import play


def attempt(client, rules="relaxed-1", **more):
    return client.post("/klondike/daily/play/", {"rules": rules, **more}).url


def win(client, **more):
    return play(client, attempt(client, **more), "AS>F", auto_play="on")
