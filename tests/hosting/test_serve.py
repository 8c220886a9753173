"""The `serve` command, as its owner meets it."""

import json
import socket
import stat
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from websockets.sync.client import connect

from cardsite.config.network import network_addresses
from tests.games.boards import Board
from tests.server import Server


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
