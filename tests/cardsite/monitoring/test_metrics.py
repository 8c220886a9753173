import threading
from contextlib import suppress
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, transaction
from django.utils import timezone

from cardsite.monitoring import scraping
from cardsite.monitoring.metrics import Metrics
from games import measures, workers
from games.models import Game, Kind


@pytest.fixture
def metrics(monkeypatch):
    monkeypatch.setattr(measures, "meters", [metrics := Metrics()])
    monkeypatch.setattr(scraping, "connection", Mock())
    return metrics


def scrape(metrics, authorization):
    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/", "HTTP_AUTHORIZATION": authorization}
    body = b"".join(scraping.Endpoint("secret", metrics.registry)(environ, start := Mock()))
    return int(start.call_args.args[0][:3]), body.decode()


@pytest.mark.parametrize("sent", ["", "Bearer ", "Bearer secre", "Bearer sécret", "Basic secret"])
def test_only_the_token_is_answered(metrics, sent):
    assert scrape(metrics, sent) == (401, "Send CARDSITE_METRICS_TOKEN as a bearer token.\n")


def test_without_the_database_the_process_still_tells_its_own(metrics, monkeypatch):
    monkeypatch.setattr(scraping.WholeSite, "_read", Mock(side_effect=OperationalError))
    status, text = scrape(metrics, "Bearer secret")
    assert status == 200
    assert "cardsite_sockets 0.0" in text


def test_only_a_move_that_is_committed_counts(metrics, db, django_capture_on_commit_callbacks):
    play = measures.timed_move(lambda: "played")
    with django_capture_on_commit_callbacks(execute=True):
        assert play() == "played"
        with suppress(OSError), transaction.atomic():
            play()
            raise OSError
    assert metrics.registry.get_sample_value("cardsite_move_seconds_count") == 1


def test_a_late_clock_shows_before_and_after_it_gets_there(metrics, db):
    due_at = timezone.now() - timedelta(minutes=5)
    blank = {"rules": {}, "rules_version": 1, "opening": {}, "snapshot": {}}
    game = Game.objects.create(kind=Kind.ALL_FOURS, due_at=due_at, **blank)
    scrape(metrics, "Bearer secret")
    assert metrics.registry.get_sample_value("cardsite_clock_overdue_seconds") >= 300
    metrics.timing_the_clock({game.kind: (handler := Mock())})[game.kind](game)
    handler.assert_called_once_with(game)
    assert metrics.registry.get_sample_value("cardsite_clock_late_seconds_sum") >= 300


def test_a_full_disk_shows(metrics, db, monkeypatch):
    scrape(metrics, "Bearer secret")
    assert metrics.registry.get_sample_value("cardsite_can_save") == 1
    monkeypatch.setattr("games.storage.why_not_writable", lambda: "No space left on device")
    assert metrics.registry.get_sample_value("cardsite_can_save") == 0


def test_a_crews_queue_refusals_and_failures(metrics, monkeypatch):
    def value(name, **labels):
        return metrics.registry.get_sample_value(name, {"crew": "test", **labels})

    monkeypatch.setattr(workers, "_crews", [])
    crew, go = workers.Crew("test", size=1, backlog=1, niceness=0), threading.Event()
    crew.start(1, lambda: go.wait(10))
    last = crew.start(2, lambda: 1 / 0)
    with pytest.raises(workers.Busy):
        crew.start(3, print)
    assert value("cardsite_worker_jobs") == 2
    go.set()
    last.result()
    assert value("cardsite_worker_jobs") == 0
    assert value("cardsite_worker_errors_total", what="refused") == 1
    assert value("cardsite_worker_errors_total", what="failed") == 1
