"""Metrics and error mail from the real server."""

import os
import signal
import sqlite3
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

from prometheus_client.parser import text_string_to_metric_families

from tests.clients import Caller
from tests.faults.players import move_by_post, practice, solitaire
from tests.server import Server
from tests.services import Redis, wait_until


def scrape(server):
    """By a name that the site's pages do not answer to, as a scraper may."""
    headers = {"Authorization": "Bearer secret", "Host": "machine-2.test"}
    request = Request(f"{server.url}/metrics", headers=headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
        families = text_string_to_metric_families(answer.read().decode())
    samples = [sample for family in families for sample in family.samples if not sample.labels]
    return {sample.name.removeprefix("cardsite_"): sample.value for sample in samples}


def test_totals_outlive_the_processes_and_sockets_do_not(tmp_path):
    data, scratch, outbox = tmp_path / "data", tmp_path / "scratch", tmp_path / "outbox"
    scratch.mkdir()
    settings = {
        "CARDSITE_METRICS_TOKEN": "secret",
        "CARDSITE_ERROR_EMAIL": "owner@cards.test",
        "EMAIL_URL": f"filemail:///{outbox}",
        "TMPDIR": str(scratch),
    }
    with Redis() as redis, Server(data, "--workers", "2", REDIS_URL=redis.url, **settings) as site:
        wait_until(lambda: scrape(site)["processes"] == 2)
        player = Caller(site)
        assert player.ask("/metrics").status == 401
        game = solitaire(player)
        for _ in range(5):
            move_by_post([player], game)
        assert scrape(site)["move_seconds_count"] == 5

        with closing(sqlite3.connect(data / "cardsite.sqlite3")) as database, database:
            database.execute("""UPDATE games_game SET snapshot = '"hidden-card"' """)
        assert player.ask(game).status == 500
        [mail] = wait_until(lambda: [p.read_text() for p in outbox.glob("*") if p.stat().st_size])
        assert "Route: /klondike/" in mail
        assert "hidden-card" not in mail
        assert player.cookies["sessionid"] not in mail

        table = practice(player)
        for _ in range(4):
            player.open(table)
        # Whoever stands also leads, so it can take two moves to give a bot its turn.
        for _ in range(2):
            move_by_post([player], table)
        wait_until(lambda: scrape(site)["clock_late_seconds_count"])
        before = scrape(site)
        assert (before["sockets"], before["tables"], before["tables_playing"]) == (4, 1, 1)

        for gauges in list(scratch.glob("*/gauge_livesum_*.db")):
            os.kill(int(gauges.stem.rpartition("_")[2]), signal.SIGKILL)
        wait_until(lambda: scrape(site)["sockets"] == 0 and scrape(site)["processes"] == 2)
        after = scrape(site)
        assert after["move_seconds_count"] >= before["move_seconds_count"] > 5
        assert after["errors_total"] == 1
    assert not list(scratch.glob("cardsite-metrics-*"))
