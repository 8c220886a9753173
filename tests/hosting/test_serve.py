"""The `serve` command, as its owner meets it."""

import json
import re
import socket
import sqlite3
import stat
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import ifaddr
import pytest
from bs4 import BeautifulSoup
from websockets.sync.client import connect

from cardsite.config.network import network_addresses
from tests.faults.players import signed_up, table_of
from tests.games.boards import Board
from tests.server import Server

HAS_IPV6 = any(ip.ip[0] == "::1" for card in ifaddr.get_adapters() for ip in card.ips)


class Visitor:
    """Keeps cookies and sends forms, as a browser without scripts does."""

    def __init__(self, origin):
        self.origin, self._jar = origin, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._jar))
        self.open("/")

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self._jar}

    def open(self, path, **form):
        """The page that a link or a form leads to. Its path is kept in `path`."""
        token = {"csrfmiddlewaretoken": self.cookies.get("csrftoken")}
        data = urlencode(form | token).encode() if form else None
        request = Request(self.origin + path, data, {"Origin": self.origin})
        with self._opener.open(request, timeout=60) as answer:
            self.path = answer.url.removeprefix(self.origin)
            return answer.read().decode()


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """One folder for all, since most of a first start goes on migrating."""
    return tmp_path_factory.mktemp("data")


def test_a_guests_game_and_the_secret_key_survive_a_crash(data):
    with Server(data) as server:
        key_file = data / "secret_key"
        key = key_file.read_text()
        guest = Visitor(server.url)
        guest.open("/klondike/new/", rules="relaxed-1")
        before = Board(guest.open(guest.path, version=0, move="draw"))

        server.kill()
        server.start()
        assert Board(guest.open(guest.path)).cards() == before.cards()
        assert Board(guest.open(guest.path, version=1, move="draw")).version == 2
        assert key_file.read_text() == key
        assert stat.S_IMODE(key_file.stat().st_mode) == 0o600


def test_serving_to_the_network_works_by_the_machines_own_address_and_so_do_sockets(data):
    addresses = network_addresses("0.0.0.0")
    if not addresses:
        pytest.skip("This machine has no address but loopback.")
    with Server(data, host="0.0.0.0") as server:
        friend = Visitor(f"http://{addresses[0]}:{server.port}")
        friend.open("/allfours/new/", rules="classic", bots=3)
        with connect(
            f"ws://{addresses[0]}:{server.port}{friend.path}socket/",
            origin=friend.origin,
            additional_headers={"Cookie": f"sessionid={friend.cookies['sessionid']}"},
            proxy=None,
        ) as table:
            assert Board(json.loads(table.recv(60))["board"]).form is not None
        assert server.errors() == ""


def test_a_busy_port_is_explained_in_one_line(data):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        ended = Server(data).run("serve", "--port", str(port))
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert f"Cannot listen on 127.0.0.1 port {port}" in line
    assert "Choose another with --port" in line


def test_several_workers_without_redis_are_refused_with_the_reason(data):
    ended = Server(data).run("serve", "--workers", "2", "--port", "0")
    assert ended.returncode == 1
    assert "would not reach players on another. Set REDIS_URL" in ended.stderr


@pytest.mark.parametrize("setting", ["DATABASE_URL", "REDIS_URL"])
def test_an_address_of_the_wrong_kind_is_explained_in_one_line(data, setting):
    [line] = Server(data, **{setting: "mysql://localhost/cards"}).run("serve").stderr.splitlines()
    assert f"{setting} must begin with" in line


def test_djangos_deployment_check_is_clean_under_https(data):
    server = Server(data, CARDSITE_HTTPS="on", CARDSITE_HOSTS="cards.test")
    checked = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.skipif(not HAS_IPV6, reason="This machine has no IPv6.")
def test_both_families_are_served_at_every_address_that_is_printed(data):
    with Server(data, host="::") as server:
        greeting = "".join(iter(server.process.stdout.readline, "  Stop with Ctrl+C.\n"))
        printed = re.findall(r"(http://\S+)/", greeting)
        assert len(printed) == len(network_addresses("::"))
        for origin in [server.url, f"http://[::1]:{server.port}", *printed]:
            assert Visitor(origin).open("/healthz") == "ok\n"


def test_as_the_image_runs_it_invitations_carry_the_address_that_was_browsed(data):
    with Server(data, host="0.0.0.0", CARDSITE_NETWORK_ORIGIN="off") as server:
        host = signed_up(server)
        page = host.ask(table_of([host]), partial=False).text
        invitation = BeautifulSoup(page, "html.parser").select_one("#shared")["value"]
        assert invitation.startswith(f"{server.url}/allfours/")
        assert host.ask("/metrics").status == 404


def test_error_mail_without_a_mail_server_is_refused(data):
    ended = Server(data, CARDSITE_ERROR_EMAIL="owner@cards.test", EMAIL_URL="").run("serve")
    assert "Set EMAIL_URL too" in ended.stderr


def test_a_database_from_a_newer_release_is_refused_and_left_as_it_was(data, tmp_path):
    assert Server(data).run("upgrade").returncode == 0
    newer = tmp_path / "cardsite.sqlite3"
    with closing(sqlite3.connect(data / newer.name)) as old, closing(sqlite3.connect(newer)) as new:
        old.backup(new)
        new.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_x', '2030-01-01')")
        new.commit()
    before = newer.read_bytes()
    ended = Server(tmp_path).run("serve", "--port", "0")
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert "newer release of Cardsite: it has the migration games.9999_x" in line
    assert newer.read_bytes() == before
