import pytest

from games import endings, store
from games.allfours.table import closing
from games.endings import How
from games.leaderboard.counting import standings
from games.leaderboard.models import Rating
from games.models import Result, UnheardEnding
from tests.games.allfours.tables import started_table, won_by


@pytest.fixture
def heard(monkeypatch):
    endings_heard = []
    monkeypatch.setitem(endings.of_games.listeners, "test", endings_heard.append)
    return endings_heard


def ratings():
    return list(Rating.objects.order_by("result").values())


def test_every_kind_of_ending_is_told_once(four, heard):
    won, closed = won_by(0, started_table(four)), started_table(four)
    closing.close(won)
    closing.close(closed)
    for voided in (True, True, False):
        store.set_void(won.game_id, voided)
    assert [(ending.pk, ending.how) for ending in heard] == [
        (won.game_id, How.PLAYED),
        (closed.game_id, How.ABANDONED),
        (won.game_id, How.VOIDED),
        (won.game_id, How.RESTORED),
    ]


def test_a_listener_that_fails_undoes_only_its_own_work_and_is_told_again(four, heard, monkeypatch):
    def count_and_fail(ending):
        standings.hear_of(ending)
        raise KeyError

    with monkeypatch.context() as broken:
        broken.setitem(endings.of_games.listeners, "standings", count_and_fail)
        first = won_by(0, started_table(four))
        endings.of_games.tell_again()
    assert first.game.is_over
    assert (Result.objects.count(), Rating.objects.count(), len(heard)) == (4, 0, 1)
    assert UnheardEnding.objects.get().tries == 2

    won_by(1, started_table(four))
    endings.of_games.tell_again()
    assert not UnheardEnding.objects.exists()
    assert len(heard) == 2
    counted = ratings()
    standings.rebuild()
    assert len(counted) == 8
    assert ratings() == counted
