import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.clients import Caller
from tests.faults.players import (
    PEOPLES_MOVES,
    Persistent,
    all_move_again,
    assert_stored_once,
    move_by_post,
    practice,
    solitaire,
)
from tests.server import Server

KILLS = 6


def started(*players):
    for player in players:
        player.start()
    return players


def test_killing_the_server_in_mid_play_loses_no_move_doubles_none_and_stalls_no_table(server):
    players = started(
        *(Persistent(server, solitaire) for _ in range(2)),
        *(Persistent(server, practice, by_socket) for by_socket in (False, True, True)),
    )
    chance = random.Random(0)
    for _ in range(KILLS):
        all_move_again(players, times=1)
        time.sleep(chance.uniform(0, 0.1))
        server.kill()
        server.start()
    all_move_again(players)
    for player in players:
        player.finish()
    assert_stored_once(players, server.ask(PEOPLES_MOVES))
    assert "agree with their logs" in server.run("check_games").stdout
    assert server.errors() == ""


def test_fifty_writers_meet_no_lock_error(server):
    with ThreadPoolExecutor(50) as threads:
        games = [solitaire] * 46 + [practice] * 4
        players = started(*threads.map(lambda game: Persistent(server, game), games))
    all_move_again(players, times=1)
    for player in players:
        player.finish()
    assert_stored_once(players, server.ask(PEOPLES_MOVES))
    assert set().union(*(player.statuses for player in players)) <= {200, 302}
    assert server.errors() == ""


def test_a_running_site_is_backed_up_and_the_backup_restores_it(server, tmp_path):
    busy, idle = Persistent(server, solitaire), Caller(server)
    url = practice(idle)
    version = move_by_post([idle], url)
    started(busy)
    all_move_again([busy])
    before = list(busy.acknowledged)
    assert server.run("backup", tmp_path).returncode == 0
    [backup] = tmp_path.iterdir()
    all_move_again([busy])
    busy.finish()
    assert backup.stat().st_mode & 0o077 == 0
    assert "exists already" in server.run("backup", backup).stderr
    assert "The site is running" in server.run("restore", backup).stderr

    server.kill()
    server.file.write_bytes(b"What a failed disk left")
    elsewhere = Server(tmp_path / "elsewhere", CARDSITE_SECRET_KEY="another " * 8)
    assert "another secret key" in elsewhere.run("restore", backup).stdout
    ended = server.run("restore", backup)
    assert ended.returncode == 0
    assert "secret key" not in ended.stdout
    server.start()
    restored = set(server.ask(PEOPLES_MOVES))
    assert set(before) <= restored
    assert busy.acknowledged[-1] not in restored
    assert move_by_post([idle], url) > version
    assert "agree with their logs" in server.run("check_games").stdout


def test_a_second_server_on_one_folder_is_refused(server):
    ended = server.run("serve", "--port", "0")
    assert ended.returncode == 1
    assert "Another server is using" in ended.stderr
