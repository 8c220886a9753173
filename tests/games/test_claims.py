"""What a clock does while another process holds a claim. A thread stands in for that process."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from cardsite import wiring
from games import claims, clock
from games.events.running import deadlines
from games.events.running.locking import look_soon
from games.models import Game, Kind
from tests.events.making import make_event
from tests.games.allfours.tables import make_due
from tests.games.test_clock import begged_of_a_bot, version_of

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="It has one process")
pytestmark = pytest.mark.usefixtures("transactional_db")


def elsewhere(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result(10)


@on_postgresql
def test_a_claimed_game_is_passed_by_and_keeps_its_deadline_and_its_row_free(ann, bob, monkeypatch):
    monkeypatch.setattr(clock, "BATCH", 1)
    held, other = begged_of_a_bot(ann), begged_of_a_bot(bob)
    make_due()
    Game.objects.filter(pk=other.game.pk).update(due_at=timezone.now() + timedelta(hours=1))
    seen = []

    def meanwhile(game):
        Game.objects.filter(pk=other.game.pk).update(due_at=timezone.now())
        elsewhere(lambda: clock.tick(wiring.DUE))
        row = Game.objects.filter(pk=game.pk, due_at=game.due_at)
        seen.append((version_of(held), version_of(other), elsewhere(lambda: row.update(version=2))))

    clock.tick({Kind.ALL_FOURS: meanwhile})
    assert seen == [(2, 3, 1)]
    elsewhere(lambda: clock.tick(wiring.DUE))
    assert version_of(held) == 3


@on_postgresql
def test_a_claimed_event_is_passed_by_and_stays_due():
    held, other = make_event(2, players=2), make_event(2, players=2)
    for event in (held, other):
        look_soon(event.pk)
    with claims.claiming(f"event {held.pk}"):
        assert elsewhere(deadlines.advance_those_due) is None
    assert (held.deadlines.exists(), other.deadlines.exists()) == (True, False)
    elsewhere(deadlines.advance_those_due)
    assert not held.deadlines.exists()


@on_postgresql
def test_a_claim_ends_with_its_connection():
    def try_it():
        with claims.claiming("work") as is_ours:
            return is_ours

    def kill(pid):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [pid])

    holder = claims.claiming("work")
    assert holder.__enter__()
    assert not elsewhere(try_it)
    pid = connection.connection.info.backend_pid
    elsewhere(lambda: kill(pid))
    assert elsewhere(try_it)
    with pytest.raises(OperationalError):
        holder.__exit__(None, None, None)
    connection.close()


def test_a_shared_chore_is_done_once_a_minute_but_again_if_it_failed():
    outcomes = mock.Mock(side_effect=[ValueError, None])

    def chore():
        outcomes()

    with pytest.raises(ValueError):  # noqa: PT011
        claims.in_one_process(chore)()
    for _process in range(3):
        claims.in_one_process(chore)()
    assert outcomes.call_count == 2


@pytest.mark.parametrize("is_a_turn", [False, True])
def test_a_clock_wakes_on_time_for_its_own_pause_and_for_anyones_turn(ann, is_a_turn, monkeypatch):
    monkeypatch.setattr(clock, "POLL", timedelta(hours=1))
    begged_of_a_bot(ann)
    looked, moved = threading.Event(), threading.Event()
    due_at = timezone.now() + timedelta(seconds=0.1)
    Game.objects.update(due_at=due_at, moved_at=due_at - timedelta(seconds=30 if is_a_turn else 1))
    running = clock.Clock({Kind.ALL_FOURS: lambda game: moved.set()}, watches=[looked.set])
    running.start()
    try:
        assert looked.wait(10)
        if not is_a_turn:
            clock.wake_for_a_game(due_at)
        assert moved.wait(10)
        assert timezone.now() >= due_at
    finally:
        running.stop()
