"""Moves that share a commit fail apart, and nobody hears of one before it is safe."""

import asyncio
from functools import partial
from unittest import mock

import pytest
from django.core.cache import caches
from django.db import IntegrityError, OperationalError, connection
from django.utils import timezone

from cardsite import wiring
from games import clock, group_commit, live, store
from games.ai.allfours.bots import Level
from games.allfours.play import actions
from games.engine.allfours.moves import Call
from games.models import Game
from tests.games.allfours.tables import make_due, reread, started_table, wander_off, won_by

pytestmark = [
    pytest.mark.usefixtures("transactional_db"),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has group commits."),
]


@pytest.fixture
def tables(four):
    return [started_table(four) for _ in range(3)]


@pytest.fixture
def told(tables):
    """The groups that were sent news, and whether a transaction was open at the time."""
    heard = []

    def hear(news):
        heard.extend((group, connection.in_atomic_block) for group, _ in news)

    with mock.patch.object(live, "_publish", hear):
        yield heard


def standing(player, table):
    return lambda: actions.make_move(player, reread(table), 1, Call.STAND)


def versions(tables):
    return [reread(table).game.version for table in tables]


def spoil_the_log(table):
    """The next move will find its number taken."""
    game = reread(table).game
    game.log.create(number=game.version + 1, text="next", made_at=timezone.now())


def test_each_move_of_a_group_is_announced_once_after_the_commit(four, tables, told):
    answers = group_commit.commit_together([standing(four[0], table) for table in tables])
    assert answers == [group_commit.Answer()] * 3
    assert versions(tables) == [2, 2, 2]
    assert told == [(table.group, False) for table in tables]


def test_a_refused_move_and_a_repeated_one_fail_alone(four, tables):
    first, second, third = tables
    moves = [(four[0], first), (four[0], first), (four[1], second), (four[0], third)]
    answers = group_commit.commit_together([standing(*move) for move in moves])
    errors = [answer.error and type(answer.error) for answer in answers]
    assert errors == [None, store.Repeated, store.Illegal, None]
    assert versions(tables) == [2, 1, 2]


def test_a_write_that_fails_costs_the_others_nothing(four, tables, told):
    spoil_the_log(tables[1])
    answers = group_commit.commit_together([standing(four[0], table) for table in tables])
    assert [answer.error and type(answer.error) for answer in answers] == [
        None,
        IntegrityError,
        None,
    ]
    assert versions(tables) == [2, 1, 2]
    assert [group for group, _ in told] == [tables[0].group, tables[2].group]


def test_a_game_that_cannot_be_written_stops_no_other_clock(four):
    broken, sound = (started_table(four, clock=30) for _ in range(2))
    spoil_the_log(broken)
    make_due()
    [answer] = group_commit.commit_together([partial(clock.tick, wiring.DUE)])
    assert answer.error is None
    assert versions([broken, sound]) == [1, 2]
    assert not Game.objects.filter(due_at__lte=timezone.now()).exists()


def test_an_expert_is_asked_once_and_after_the_commit_though_its_group_is_run_again(
    ann, four, experts
):
    table, broken = started_table([ann], level=Level.EXPERT), started_table(four)
    actions.move(ann, table, 1, Call.BEG)
    spoil_the_log(broken)
    make_due()
    jobs = [partial(clock.tick, wiring.DUE), standing(ann, broken)]
    group_commit.commit_together(jobs)
    assert (experts.thoughts, versions([table])) == (1, [3])


def test_no_move_or_tick_uses_the_cache_or_a_worker_inside_its_group(ann, four, experts, limit):
    limit("move", 100)
    begged, waiting = started_table([ann], level=Level.EXPERT), started_table(four)
    actions.move(ann, begged, 1, Call.BEG)
    wander_off(four[1], won_by(0, started_table(four, best_of=3)))
    make_due()
    inside, cache = {}, caches["default"]

    def watching(name):
        def call(*args, **kwargs):
            inside[name] = inside.get(name) or connection.in_atomic_block
            return real(*args, **kwargs)

        real = getattr(cache, name)
        return call

    with mock.patch.multiple(cache, **{n: watching(n) for n in ("add", "set", "incr", "touch")}):
        jobs = [partial(clock.tick, wiring.DUE), standing(ann, waiting)]
        assert [answer.error for answer in group_commit.commit_together(jobs)] == [None, None]
    assert experts.thoughts == 1
    assert "add" in inside
    assert not any(inside.values())


def test_a_commit_that_fails_acknowledges_nothing(four, tables, told):
    full = OperationalError("database or disk is full")
    with mock.patch.object(connection, "_commit", side_effect=full):
        answers = group_commit.commit_together([standing(four[0], table) for table in tables])
    assert [answer.error for answer in answers] == [full] * 3
    assert (versions(tables), told) == ([1, 1, 1], [])
    assert group_commit.commit_together([standing(four[0], tables[0])]) == [group_commit.Answer()]


def test_jobs_are_done_in_order_but_for_one_that_goes_first():
    done, ours = [], group_commit.GroupCommitter()

    async def crowd():
        jobs = [ours.do(partial(done.append, n)) for n in range(2 * group_commit.MOST_IN_A_GROUP)]
        jobs += [ours.do(partial(done.append, "tick"), first=True), ours.do(lambda: 1 / 0)]
        return await asyncio.gather(*jobs, return_exceptions=True)

    *_, last = asyncio.run(crowd())
    assert done == ["tick", *range(2 * group_commit.MOST_IN_A_GROUP)]
    assert isinstance(last, ZeroDivisionError)
