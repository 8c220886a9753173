"""Costly requests are charged for their time, and take turns on a thread of their own."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.urls import get_resolver

from cardsite.server import costly
from cardsite.server.bridge import CostlyLine
from tests.accounts.visitors import browser_of, text_of
from tests.games.boards import play
from tests.games.klondike.dealt import easy_game, won_game


@pytest.fixture
def review(ann, limit, monkeypatch):
    """Each request takes a second, and the third passes the limit."""
    monkeypatch.setattr(costly, "thread_time", count().__next__)
    limit("work", 2500)
    return f"{won_game(ann).get_absolute_url()}review/"


def test_every_costly_route_exists():
    for route in costly.ROUTES:
        app, _, name = route.rpartition(":")
        resolver = get_resolver().namespace_dict[app][1] if app else get_resolver()
        assert name in resolver.reverse_dict


def test_who_has_used_their_time_is_refused_costly_pages_but_plays_on(ann, bob, review):
    client = browser_of(ann)
    assert [client.get(review).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert "too many in a short time" in text_of(client.get(review))
    assert play(client, easy_game(ann).get_absolute_url(), "draw").version == 1
    assert browser_of(bob).get(review).status_code == 200


def test_strangers_are_charged_by_their_network(client, review):
    addresses = [f"2001:db8::{n}" for n in range(4)] + ["2001:db8:1::"]
    answers = [client.get(review, REMOTE_ADDR=address) for address in addresses]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429, 200]


def crowd(addresses, most_for_each):
    """All ask at once. Gives their statuses, and who was served, with what switch interval."""
    served, gate = [], threading.Event()

    def handler(environ, start_response):
        gate.wait()
        served.append((environ["REMOTE_ADDR"], sys.getswitchinterval()))
        start_response("200 OK", [])
        return (part for part in [b""])

    async def ask(line, address):
        sent, scope = asyncio.Queue(), {"client": (address, 1), "headers": [], "method": "GET"}
        scope |= {"path": "/", "query_string": b"", "http_version": "1.1"}
        await line(scope, lambda: asyncio.sleep(0, {"type": "http.request"}), sent.put)
        return sent.get_nowait()["status"]

    async def all_ask():
        line = CostlyLine(handler, "test", 10, most_for_each)
        asking = asyncio.gather(*(ask(line, address) for address in addresses))
        for _ in range(5):
            await asyncio.sleep(0)
        gate.set()
        return await asking

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, all_ask()).result(), served


def test_one_address_can_neither_fill_the_line_nor_keep_another_waiting():
    statuses, served = crowd("aaaab", most_for_each=3)
    assert statuses == [200, 200, 200, 503, 200]
    assert "".join(address for address, _ in served) == "abaa"


def test_threads_change_over_quickly_only_while_costly_work_is_done():
    usual = sys.getswitchinterval()
    _, served = crowd("aab", most_for_each=3)
    assert max(interval for _, interval in served) < usual / 10
    assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)
