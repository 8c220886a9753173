"""A PostgreSQL that hangs, drops its connections or is read-only, and a Redis that hangs."""

import os
import signal
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace

import psycopg
import pytest

from tests.clients import Caller
from tests.faults.players import move_by_post, solitaire
from tests.faults.turns import IdleTable, health, until_health_is
from tests.server import Server
from tests.services import Postgres, Redis

LIMITS = {"CARDSITE_DATABASE_TIMEOUT": "1", "CARDSITE_REDIS_TIMEOUT": "0.5"}
OTHERS = "FROM pg_stat_activity WHERE datname = 'cards' AND pid <> pg_backend_pid()"
FRESH = "now() + '30 s'"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        services = {"DATABASE_URL": postgres.create("cards"), "REDIS_URL": redis.url}
        with Server(tmp_path_factory.mktemp("site"), **services, **LIMITS) as server:
            ask = partial(postgres.ask, name="cards")
            table = IdleTable(server, ask)
            yield SimpleNamespace(
                postgres=postgres, redis=redis, server=server, ask=ask, table=table
            )


@pytest.fixture
def player(site):
    until_health_is(200, site.server)
    player = Caller(site.server)
    player.url = solitaire(player)
    return player


@contextmanager
def hung(*processes):
    for process in processes:
        os.kill(process, signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            os.kill(process, signal.SIGCONT)


def draw(player):
    return player.ask(player.url, {"version": 0, "move": "draw"})


def test_a_dead_connection_is_not_handed_out(site, player):
    assert site.ask(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    assert [player.ask(player.url).status for _ in range(6)] == [200] * 6


def test_a_postgresql_that_hangs_is_given_up_on_and_costs_no_turn(site, player):
    with ExitStack() as outage:
        own = outage.enter_context(psycopg.connect(site.postgres.url("cards"), autocommit=True))
        # First, so that no connection is made or ends between being listed and being stopped.
        outage.enter_context(hung(site.postgres.process.pid))
        backends = [pid for (pid,) in own.execute(f"SELECT pid {OTHERS}")]
        own.execute(site.table.due_in("now() + '2 s'"))
        outage.enter_context(hung(*backends))
        answer = draw(player)
        assert (answer.status, health(site.server).status) == (503, 503)
        assert "cannot reach its database" in answer.text
    site.table.assert_fresh_clock(FRESH)
    until_health_is(200, site.server)
    assert move_by_post([player], player.url) == 1


def test_a_request_has_a_time_limit_and_a_command_has_none(site, player):
    with psycopg.connect(site.postgres.url("cards")) as holder:
        holder.execute("LOCK TABLE games_move")
        assert draw(player).status == 503
    sleep = "from django.db import connection; connection.cursor().execute('SELECT pg_sleep(2.2)')"
    ended = site.server.run("shell", "--command", sleep)
    assert (ended.stderr, ended.returncode) == ("", 0)


def test_a_read_only_postgresql_is_named_and_its_connections_are_not_kept(site, player):
    site.postgres.ask("ALTER DATABASE cards SET default_transaction_read_only = on")
    site.ask(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    # Only now, since each connection takes a while to end and the turn must not run out first.
    soon = site.table.due_in("now() + '2 s'")
    site.ask(f"BEGIN READ WRITE; {soon}; COMMIT")
    answer = health(site.server)
    assert (answer.status, answer.text) == (503, "Nothing can be saved: PostgreSQL is read-only.\n")
    answer = draw(player)
    assert answer.status == 503
    assert "cannot save anything" in answer.text
    time.sleep(2)
    site.postgres.ask("ALTER DATABASE cards RESET default_transaction_read_only")
    site.table.assert_fresh_clock(FRESH)
    until_health_is(200, site.server)
    assert draw(player).status == 200


def test_play_goes_on_while_redis_hangs_and_turns_begin_again(site, player):
    site.ask(site.table.due_in("now() + '20 s'"))
    with hung(site.redis.process.pid):
        assert draw(player).status == 200
        until_health_is(503, site.server)
        assert health(site.server).text == "The channel layer does not answer.\n"
        site.table.assert_fresh_clock(FRESH)
        site.ask(site.table.due_in("now() + '20 s'"))
    site.table.assert_fresh_clock(FRESH)
    until_health_is(200, site.server)
