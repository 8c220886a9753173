"""Crews, with their real threads and processes."""

import os
import signal
import threading
from concurrent.futures.process import BrokenProcessPool
from unittest import mock

import pytest

from games.workers import Busy, Crew, run_aside


@pytest.fixture
def crew():
    crew = Crew("test", size=1, backlog=1, niceness=5)
    yield crew
    crew.dismiss()


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


def test_a_full_crew_refuses_work_until_it_has_room(crew, gate):
    jobs = [crew.start(key, gate.wait) for key in ("running", "waiting")]
    with pytest.raises(Busy):
        crew.start("one too many", gate.wait)
    gate.set()
    jobs[-1].result()
    assert not crew.is_working_on("waiting")
    assert crew.start("one too many", gate.wait).result() is None


def test_a_crew_knows_once_its_workers_have_warmed_up(crew):
    assert not crew.has_answered
    crew.compute(os.getpid)
    assert crew.has_answered


def test_work_that_is_run_aside_has_a_process_of_its_own():
    assert run_aside(os.getpid).result() != os.getpid()


def test_a_job_that_is_under_way_is_not_started_again(crew, gate):
    assert crew.start("same", gate.wait) is crew.start("same", gate.wait)
    assert crew.is_working_on("same")


def test_a_job_that_fails_is_logged_and_frees_its_place(crew, caplog):
    crew.start("broken", lambda: 1 / 0).result()
    assert "ZeroDivisionError" in caplog.text
    assert not crew.is_working_on("broken")


def test_thinking_is_done_elsewhere_at_low_priority_and_survives_a_death(crew):
    first = crew.compute(os.getpid)
    assert crew.compute(os.nice, 0) == min(19, os.nice(0) + 5)
    with pytest.raises(BrokenProcessPool):
        crew.compute(os._exit, 1)
    assert crew.compute(os.getpid) not in (first, os.getpid())


def test_a_worker_that_died_idle_costs_nobody_an_answer(crew):
    first = crew.compute(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert crew.compute(os.getpid) != first


def test_a_worker_that_cannot_start_fails_one_job_only(crew):
    refusal = mock.patch("multiprocessing.context.SpawnProcess.start", side_effect=BlockingIOError)
    with refusal, pytest.raises(BlockingIOError):
        crew.compute(os.getpid)
    assert crew.compute(abs, -1) == 1


def test_a_dismissed_crew_takes_no_work(crew):
    crew.dismiss()
    with pytest.raises(Busy):
        crew.start("late", print)
