"""Two server processes on one PostgreSQL and one Redis."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.sockets import ACCESS_CHANGED, TRY_LATER
from tests.clients import Caller, version_in
from tests.faults.entrants import Entrant
from tests.faults.players import (
    PEOPLES_MOVES,
    Persistent,
    all_move_again,
    assert_stored_once,
    move_by_post,
    move_by_socket,
    new_game,
    practice,
    signed_up,
    solitaire,
    table_of,
)
from tests.server import Server
from tests.services import Postgres, Redis, wait_until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Each server has its own folder, as on two machines, and they start at the same moment."""
    with Postgres() as postgres, Redis() as redis, ExitStack() as running:
        shared = {
            "DATABASE_URL": postgres.create("cards"),
            "REDIS_URL": redis.url,
            "CARDSITE_SECRET_KEY": "the same on every machine" * 3,
        }
        servers = [Server(tmp_path_factory.mktemp("machine"), **shared) for _ in range(2)]
        with ThreadPoolExecutor() as threads:
            list(threads.map(running.enter_context, servers))
        yield SimpleNamespace(postgres=postgres, redis=redis, servers=servers, shared=shared)


@pytest.fixture(scope="module")
def four(cluster):
    """Partners are on one process, and their opponents on the other."""
    return [signed_up(server) for server in cluster.servers * 2]


def health(server):
    return Caller(server).ask("/healthz").status


def until_healthy(cluster):
    wait_until(lambda: all(health(server) == 200 for server in cluster.servers))


def close_code(caller):
    with pytest.raises(ConnectionClosed) as closed:
        caller.hear("never")
    return closed.value.rcvd.code


def play_on(callers, url, moves):
    for caller in callers:
        caller.open(url)
    version = 1
    for _ in range(moves):
        if not (version := move_by_socket(callers, version)):
            return None
    return version


def test_players_on_two_processes_play_a_whole_rated_game(cluster, four):
    url = table_of(four, rated="on")
    assert play_on(four, url, moves=2000) is None
    for caller in four:
        assert caller.name in four[0].ask("/leaderboard/allfours/", partial=False).text
    assert [server.errors() for server in cluster.servers] == ["", ""]


def test_a_session_works_on_either_process_and_logging_out_closes_sockets_on_both(cluster):
    player = signed_up(cluster.servers[0])
    player.open(practice(player))
    player.hear("board")
    player.server = cluster.servers[1]
    player.ask("/accounts/logout/", {})
    assert close_code(player) == ACCESS_CHANGED


def test_presence_is_shared(cluster, four):
    url = table_of(four)
    for caller in four[:3]:
        caller.open(url)
    for caller in four:
        caller.ask(url)
    four[0].send(ping=True)
    four[0].hear("pong")
    assert four[0].hear("away") == []


def test_each_deadline_fires_once(cluster, four):
    tables = [table_of(four, clock=60) for _ in range(8)]
    names = ", ".join(f"'{url.split('/')[2]}'" for url in tables)
    games = f"SELECT game_id FROM allfours_table WHERE public_id IN ({names})"
    late = f"SELECT count(*) FROM games_move WHERE text LIKE '% late' AND game_id IN ({games})"
    stepping = f"SELECT 1 FROM games_game WHERE due_at < now() + '10 s' AND id IN ({games})"
    for round_ in (1, 2, 3):
        # A pack that is still running on would use up the deadline that is meant for a person.
        wait_until(lambda: not cluster.postgres.ask(stepping, "cards"))
        # A second ahead, so that both clocks have seen it and wake together.
        soon = f"UPDATE games_game SET due_at = now() + '1.2 s' WHERE id IN ({games})"
        cluster.postgres.ask(soon, "cards")
        wait_until(lambda n=round_: cluster.postgres.ask(late, "cards")[0][0] >= 8 * n)
    assert cluster.postgres.ask(late, "cards") == [(24,)]
    assert "agree with their logs" in cluster.servers[0].run("check_games").stdout


def test_two_processes_see_each_result_of_an_event_and_count_it_once(cluster, four):
    form = {"rules": "custom", "target": 7, "players": 2, "best_of": 1}
    url = new_game(four[0], "events", name="The Cup", format="knockout", **form)
    players = [Entrant(server, url) for server in cluster.servers * 2]
    for player in players:
        player.press("enter")
        player.start()
    assert four[0].ask(url, {"do": "start"}).status == 302

    def is_over():
        # Both clocks find this, so that neither process has the event to itself.
        look = "INSERT INTO events_deadline (event_id, due_at, is_news)"
        cluster.postgres.ask(
            f"{look} SELECT id, now(), false FROM events_event RETURNING id", "cards"
        )
        return cluster.postgres.ask("SELECT status FROM events_event", "cards") == [("over",)]

    wait_until(is_over)
    for player in players:
        player.finish()
    results = json.loads(four[1].ask(f"{url}results.json").text)
    assert [sorted(match["bullseyes"]) for match in results["matches"]] == [[0, 1]] * 3
    reserved = "SELECT count(*) FROM allfours_table WHERE reserved"
    assert cluster.postgres.ask(reserved, "cards") == [(3,)]
    [champion] = [p.name for p in players if all(game.won for game in p.seen.values())]
    assert [e["players"] for e in results["entries"] if e["place"] == 1] == [[champion]]
    assert [server.errors() for server in cluster.servers] == ["", ""]


def test_play_goes_on_by_polling_while_redis_is_away_and_is_live_again_after(cluster, four):
    url = table_of(four)
    version = play_on(four, url, moves=3)
    four[0].board_at(version)
    cluster.redis.stop()

    assert {close_code(caller) for caller in four} == {TRY_LATER}
    with pytest.raises(InvalidStatus):
        four[0].open(url)
    assert health(cluster.servers[0]) == 503
    assert move_by_post(four, url) > version

    cluster.redis.start()
    until_healthy(cluster)
    assert play_on(four, url, moves=6) > version + 6


def test_a_quick_restart_of_redis_leaves_no_socket_deaf(cluster, four):
    url = table_of(four)
    for caller in four:
        caller.open(url)
        caller.hear("board")
    cluster.redis.stop()
    cluster.redis.start()
    version = move_by_post(four, url)
    for caller in four:
        try:
            assert version_in(caller.board_at(version)) >= version
        except ConnectionClosed as closed:
            assert closed.rcvd.code == TRY_LATER  # noqa: PT017
    until_healthy(cluster)


def test_a_restart_of_postgresql_is_explained_and_loses_no_move(cluster):
    players = [
        Persistent(server, game, by_socket=game is practice)
        for server in cluster.servers
        for game in (solitaire, practice)
    ]
    for player in players:
        player.start()
    all_move_again(players)
    cluster.postgres.stop()

    onlooker = Caller(cluster.servers[0])
    for partial in (True, False):
        answer = onlooker.ask(players[0].url, partial=partial)
        assert answer.status == 503
        assert "cannot reach its database just now" in answer.text
    assert health(cluster.servers[1]) == 503

    cluster.postgres.start()
    all_move_again(players)
    for player in players:
        player.finish()
    assert_stored_once(players, cluster.postgres.ask(PEOPLES_MOVES, "cards"))


def test_one_command_runs_several_workers(cluster, tmp_path):
    with Server(tmp_path, "--workers", "2", **cluster.shared) as server:
        callers = [signed_up(server) for _ in range(4)]
        assert play_on(callers, table_of(callers), moves=12) > 12
    assert server.process.returncode == 0


def test_a_sqlite_site_moves_to_postgresql_whole(cluster, tmp_path):
    with Server(tmp_path) as old:
        callers = [signed_up(old) for _ in range(4)]
        finished, unfinished = table_of(callers, rated="on"), solitaire(callers[0])
        play_on(callers, finished, moves=2000)
        move_by_post(callers[:1], unfinished)
        pages = [f"{finished}record.json", "/leaderboard/allfours/", f"/players/{callers[0].name}/"]
        before = [Caller(old).ask(page).text for page in pages]
        new = Server(tmp_path, DATABASE_URL=cluster.postgres.create("moved"))
        assert "The site is running" in new.run("import_sqlite").stderr
    copied = new.run("import_sqlite")
    assert (copied.stderr, copied.returncode) == ("", 0)
    assert "has users already" in new.run("import_sqlite").stderr

    new.port = old.port
    with new:
        assert [Caller(new).ask(page).text for page in pages] == before
        callers[0].server = new
        assert move_by_post(callers[:1], unfinished) == 2
        assert practice(signed_up(new))
        assert "All 3 games agree" in new.run("check_games").stdout
        assert new.errors() == ""
