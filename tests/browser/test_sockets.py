"""The table's socket on the real server, with no browser."""

import json
import re
import time
import zlib
from itertools import accumulate
from unittest import mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.extensions.permessage_deflate import (
    ClientPerMessageDeflateFactory,
    PerMessageDeflate,
)

from accounts import sanctions
from accounts.models import User
from games import store
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import deal_in
from games.engine.allfours.sight import sight_of
from games.engine.cards import PACK
from games.ids import new_id
from games.models import Game
from games.sockets import ACCESS_CHANGED, GONE
from games.templatetags.cards import card_name
from tests.clients import Caller, boards_at, moves_in, version_in
from tests.games.allfours.tables import reread, started_table, waiting_table

NAMES = {card_name(card): card for card in PACK}
CODES = {str(card): card for card in PACK}


def people(count):
    return [User.objects.create_user(f"player-{new_id()}") for _ in range(count)]


def cards_in(text):
    """Every card that is named in any way. Tokens that only look like codes are inside words."""
    codes = re.findall(r"(?<![\w%-])[2-9TJQKA][SHDC](?![\w-])", text)
    return {CODES[code] for code in codes} | {card for name, card in NAMES.items() if name in text}


def may_know(sitting, seat):
    sight = sight_of(sitting.play, seat)
    return {*sight.hand, *(event.card for event in (*sight.story, *sight.last_count))}


def hear_of_absence(caller, seat):
    for _ in range(200):
        caller.send(ping=True)
        if seat in caller.hear("away"):
            return
        time.sleep(0.02)
    raise AssertionError(f"Seat {seat} is still thought to be here")


@pytest.mark.tour
def test_no_seat_and_no_spectator_is_ever_sent_a_card_that_they_may_not_know(site):
    users = people(4)
    table = started_table(users, {"target": 7}, hands={})
    url = table.get_absolute_url()
    callers = {seat: Caller(site, user) for seat, user in [*enumerate(users), (None, None)]}
    # Each response and frame, with the version that the game had reached when it was read.
    sent_to = {seat: [] for seat in callers}
    for caller in callers.values():
        caller.open(url)

    version = 1
    while True:
        boards = dict(zip(callers, boards_at(callers.values(), version), strict=True))
        version = max(map(version_in, boards.values()))
        mover = next((seat for seat, board in boards.items() if moves_in(board)), None)
        if mover is not None and version % 7 == 0:
            for caller in callers.values():
                for page in (
                    url,
                    f"{url}chat/",
                    f"{url}record.json",
                    table.game.get_absolute_url(),
                ):
                    caller.ask(page, partial=False)
                caller.ask(url, {"version": 0, "move": "stand"})
        for seat, caller in callers.items():
            sent_to[seat] += [(version_in(boards[seat]), text) for text in caller.received]
            caller.received.clear()
        if any('data-phase="over"' in board for board in boards.values()):
            break
        if mover is not None:
            callers[mover].send(version=version_in(boards[mover]), move=moves_in(boards[mover])[-1])
        version += 1

    log = store.log_of(table.game)
    sittings = list(accumulate(log, REFEREE.apply, initial=REFEREE.start(table.game)))
    salts = [dealt.salt for entry in log if (dealt := deal_in(entry))]
    for seat, texts in sent_to.items():
        assert len(texts) > 20
        for latest, text in texts:
            told = json.loads(text).get("board", "") if text.startswith("{") else text
            at = version_in(told) if 'name="version"' in told else latest
            assert cards_in(told) <= may_know(sittings[at], seat)
            assert not any(salt in text for salt in salts)
    assert any(cards_in(text) for _, text in sent_to[None])


@pytest.mark.parametrize(
    "frame",
    [b"\x00", "", "[1]", "{", '{"move": "JH"}', '{"version": {}, "move": []}', "[" * 500],
)
def test_junk_gets_a_reason_and_the_socket_goes_on(site, frame):
    (user,) = people(1)
    caller = Caller(site, user)
    with caller.open(started_table([user]).get_absolute_url()) as socket:
        caller.hear("pong")
        socket.send(frame)
        answer = json.loads(socket.recv(timeout=60))
        assert answer.get("error") or "data-refusal" in answer["board"]
        caller.send(version=1, move="stand")
        assert len(moves_in(caller.board_at(2))) == 6


def test_a_refusal_names_its_move_and_a_pong_names_the_latest_board(site):
    users = people(4)
    table, caller = started_table(users), Caller(site, users[0])
    with caller.open(table.get_absolute_url()):
        assert caller.hear("latest") == table.stamp
        caller.send(version=1, move="AH")
        assert caller.hear("refused") == "AH"


def closes_with(caller):
    with pytest.raises(ConnectionClosed) as closed:
        caller.hear("never")
    return closed.value.rcvd.code


def test_a_frame_past_the_limit_closes_the_socket(site):
    caller = Caller(site)
    caller.open(started_table(people(1)).get_absolute_url()).send("x" * 2000)
    assert closes_with(caller) == 1009


def test_a_game_from_a_later_release_is_refused_with_the_reason(site):
    caller, table = Caller(site), started_table(people(1))
    Game.objects.filter(pk=table.game_id).update(rules_version=2)
    caller.open(table.get_absolute_url())
    assert "newer version" in caller.hear("error")
    assert closes_with(caller) == GONE


def test_a_table_that_does_not_exist_is_gone(site):
    caller = Caller(site)
    caller.open(f"/allfours/{new_id()}/")
    assert closes_with(caller) == GONE


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Caller(site).open(started_table(people(1)).get_absolute_url(), origin=origin)


def test_logging_out_closes_the_socket(site):
    (user,) = people(1)
    caller = Caller(site, user)
    caller.open(started_table([user]).get_absolute_url())
    caller.hear("board")
    caller.ask("/accounts/logout/", {})
    assert closes_with(caller) == ACCESS_CHANGED


def test_a_player_deactivated_behind_the_servers_back_cannot_move(site):
    (user,) = people(1)
    table, caller = started_table([user]), Caller(site, user)
    with caller.open(table.get_absolute_url()):
        caller.hear("board")
        User.objects.filter(pk=user.pk).update(is_active=False)
        caller.send(version=1, move="stand")
        assert "NotAllowed" in caller.hear("board")
    assert reread(table).game.version == 1


def test_a_player_banned_in_mid_game_is_told_when_the_socket_comes_back(site):
    user, moderator = people(2)
    url, caller = started_table([user]).get_absolute_url(), Caller(site, user)
    sanctions.impose(moderator, user, sanctions.Kind.BAN, "Threats")
    with caller.open(url):
        assert caller.hear("notice")["text"] == "This account is banned. Reason: Threats"


def test_a_second_device_has_the_same_seat(site):
    (user,) = people(1)
    url = started_table([user]).get_absolute_url()
    phone, laptop = Caller(site, user), Caller(site, user)
    with phone.open(url), laptop.open(url):
        phone.send(version=1, move="stand")
        assert moves_in(laptop.board_at(2)) == moves_in(phone.board_at(2)) != []


@pytest.mark.parametrize("window_bits", [None, 9, 15])
def test_boards_arrive_whole_however_they_are_deflated(site, window_bits):
    users = people(4)
    url = started_table(users).get_absolute_url()
    offer = [ClientPerMessageDeflateFactory(server_max_window_bits=window_bits)]
    plain, deflated = Caller(site, users[0]), Caller(site, users[0])
    plain.open(url, compression=None)
    assert deflated.open(url, extensions=offer).protocol.extensions
    assert plain.hear("board") == deflated.hear("board")
    plain.send(version=1, move="stand")
    assert plain.hear("board") == deflated.hear("board")


def test_a_deflated_frame_ends_with_a_sync_flush_and_no_final_block(site):
    users = people(4)
    decode, frames = PerMessageDeflate.decode, []

    def keeping(extension, frame, **limits):
        frames.append((extension, frame))
        return decode(extension, frame, **limits)

    with mock.patch.object(PerMessageDeflate, "decode", keeping):
        caller = Caller(site, users[0])
        caller.open(started_table(users).get_absolute_url())
        board = caller.hear("board")
    # Earlier tests' sockets are still open, and are sent frames too.
    first = next(frame for by, frame in frames if by in caller.socket.protocol.extensions)
    inflater = zlib.decompressobj(-15)
    assert json.loads(inflater.decompress(first.data + b"\0\0\xff\xff"))["board"] == board
    assert not inflater.eof


def test_half_a_character_is_refused_like_any_other_junk(site):
    users = people(4)
    caller = Caller(site, users[0])
    caller.open(started_table(users).get_absolute_url())
    caller.hear("board")
    caller.send(version=1, move="\ud83c")
    assert "is not an All Fours move" in caller.hear("board")


def test_a_socket_learns_who_is_playing_from_the_first_deal(site):
    host, *others = people(4)
    table = waiting_table(host, by_hand=True)
    caller = Caller(site, host)
    caller.open(table.get_absolute_url())
    assert caller.hear("away") == []
    for seat, user in enumerate(others, 1):
        Caller(site, user).ask(f"{table.get_absolute_url()}seats/", {"sit": seat})
    caller.ask(f"{table.get_absolute_url()}seats/", {"do": "start"})
    caller.board_at(1)
    with (leaver := Caller(site, others[1])).open(table.get_absolute_url()):
        leaver.hear("pong")
    hear_of_absence(caller, 2)


def test_a_full_table_is_not_dealt_until_its_host_has_it_open_again(site):
    host, *others = people(4)
    url = (table := waiting_table(host)).get_absolute_url()
    callers = [Caller(site, user) for user in (host, *others)]
    callers[1].open(url)
    with callers[0].open(url):
        callers[0].hear("pong")
    hear_of_absence(callers[1], 0)
    for number, caller in enumerate(callers[1:], 1):
        caller.ask(f"{url}seats/", {"sit": number})
    assert reread(table).game is None

    callers[0].open(url)
    assert 'data-phase="' in callers[1].board_at(1)
