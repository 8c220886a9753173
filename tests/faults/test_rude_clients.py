"""Clients that send too much, too slowly, or never read. The limits are as a site has them."""

import base64
import socket
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from cardsite.config import limits
from games.sockets import TOO_FAST
from tests.clients import Caller, version_in
from tests.faults.players import move_by_post, move_by_socket, practice, solitaire
from tests.services import wait_until


def raw(server):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", server.port))
    return connection


def head(method, path, **headers):
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *lines, "", ""]).encode()


def test_a_socket_that_never_reads_holds_nobody_up(server):
    player = Caller(server)
    url = practice(player)
    key = base64.b64encode(bytes(16)).decode()
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec_WebSocket_Version": 13}
    with raw(server) as deaf:
        deaf.sendall(head("GET", f"{url}socket/", Sec_WebSocket_Key=key, **upgrade))
        assert b" 101 " in deaf.recv(20)
        # Each is refused with a whole board, and together they fill every buffer on the way.
        refused = Frame(Opcode.TEXT, b'{"version": 0, "move": "beg"}').serialize(mask=True)
        deaf.sendall(refused * 1500)
        player.open(url)
        version = 1
        while version := move_by_socket([player], version):
            pass
        assert 'data-phase="over"' in player.ask(url).text
    assert server.errors() == ""


def test_requests_that_never_finish_arriving_hold_nobody_up(limited):
    with ExitStack() as stalled:
        for path in ("/klondike/new/", "/accounts/login/", "/admin/") * 6:
            request = head("POST", path, Content_Length=100, Cookie=f"csrftoken={'a' * 32}")
            stalled.enter_context(raw(limited)).sendall(request + b"rules")
        player = Caller(limited)
        assert move_by_post([player], solitaire(player)) == 1
        assert player.ask("/accounts/login/", {"login": "nobody", "password": "x"}).status == 200


def test_a_body_past_the_limit_is_refused_before_it_is_sent(limited):
    with raw(limited) as connection:
        connection.sendall(head("POST", "/klondike/new/", Content_Length=10**9))
        assert b" 413 " in connection.recv(20)


@pytest.mark.parametrize(("size", "status"), [(1, b" 302 "), (limits.MAX_BODY_BYTES, b" 413 ")])
def test_a_body_in_chunks_is_read_up_to_the_limit(limited, size, status):
    body = b"rules=relaxed-1&deal=random&padding=" + b"x" * size
    headers = Caller(limited).headers | {"Content_Type": "application/x-www-form-urlencoded"}
    with raw(limited) as connection:
        connection.sendall(head("POST", "/klondike/new/", Transfer_Encoding="chunked", **headers))
        connection.sendall(b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body))
        assert status in connection.recv(20)


def test_a_flood_of_frames_closes_its_socket(limited):
    player = Caller(limited)
    with player.connect(practice(player)) as flooded, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(3 * limits.RATES["frame"][0]):
            flooded.send('{"ping": true}')
        while True:
            flooded.recv(60)
    assert closed.value.rcvd.code == TOO_FAST


def test_a_player_may_have_only_so_many_sockets_until_one_closes(limited):
    player = Caller(limited)
    url = practice(player)

    def is_let_in():
        try:
            with player.connect(url):
                return True
        except InvalidStatus:
            return False

    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS["player"]):
            last = sockets.enter_context(player.connect(url))
        assert not is_let_in()
        last.close()
        assert wait_until(is_let_in)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def test_any_junk_in_a_frame_gets_a_reason_and_changes_nothing(limited):
    player = Caller(limited)
    player.open(url := practice(player))
    version = version_in(wait_until(lambda: "my-turn" in (b := player.hear("board")) and b))

    @settings(max_examples=60, derandomize=True, database=None, deadline=None)
    @given(st.binary(max_size=20) | st.text(max_size=20) | st.tuples(values, values))
    def send(junk):
        if isinstance(junk, tuple):
            player.send(version=version if junk[0] is None else junk[0], move=junk[1])
        else:
            player.socket.send(junk)
        while '"pong"' in (answer := player.socket.recv(60)):
            pass
        assert '{"error":' in answer or "data-refusal" in answer

    send()
    assert version_in(player.ask(url).text) == version
