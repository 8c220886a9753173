"""On PostgreSQL, games that share no player end without waiting for each other."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest
from django.db import OperationalError, connection, transaction

from games import store
from games.klondike.play import moving
from games.leaderboard.counting import bands, standings
from games.leaderboard.models import Census, CensusChange
from games.models import Result, UnheardEnding
from tests.games.klondike.dealt import easy_game
from tests.games.klondike.races import racers
from tests.games.leaderboard.results import (
    all_fours,
    assert_a_rebuild_changes_nothing,
    board_sizes,
    players,
)
from tests.games.racing import race

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer")


def without_waiting(action):
    """On another connection, which fails if it meets a lock."""

    def run():
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '100ms'")
                action()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()


def test_an_ending_commits_while_another_on_the_same_boards_is_open(transactional_db):
    a, b, *others = players(10)
    ours, theirs, our_next = easy_game(a), easy_game(b), easy_game(a)
    with transaction.atomic():
        moving.give_up(a, ours)
        all_fours(others[:2], others[2:4])
        without_waiting(partial(moving.give_up, b, theirs))
        without_waiting(partial(all_fours, others[4:6], others[6:]))
        with pytest.raises(OperationalError, match="lock timeout"):
            without_waiting(partial(moving.give_up, a, our_next))
    assert Result.objects.count() == 10
    assert not UnheardEnding.objects.exists()
    sizes = board_sizes()
    assert sizes["rating///all/"] == 8
    assert CensusChange.objects.exists()
    standings.fold_censuses()
    assert not CensusChange.objects.exists()
    assert board_sizes() == sizes
    assert_a_rebuild_changes_nothing()


def test_many_endings_beside_a_void_and_a_rebuild_equal_a_rebuild(transactional_db, monkeypatch):
    monkeypatch.setattr(bands, "WIDEST", 4)
    field = players(16)
    first = all_fours(field[:2], field[2:4])

    def play(chance):
        for _ in range(8):
            a, b, c, d = chance.sample(field, 4)
            all_fours((a, b), (c, d))

    tables = [partial(play, Random(seed)) for seed in range(4)]
    race(*tables, partial(store.set_void, first.pk, True), standings.rebuild)
    standings.fold_censuses()
    assert all(size <= 4 for census in Census.objects.all() for _, size in census.bands)
    assert Result.objects.count() == 33 * 4
    assert_a_rebuild_changes_nothing()


def test_racers_who_all_end_at_once_end_their_race_once(transactional_db):
    field = players(4)
    contest = racers.running(*field)
    lanes = zip(field, racers.games_in(contest), strict=True)
    race(*(partial(moving.give_up, player, game) for player, game in lanes))
    assert racers.reread(contest).is_over
    assert Result.objects.filter(kind="race").count() == 4
    assert not UnheardEnding.objects.exists()
    assert_a_rebuild_changes_nothing()
