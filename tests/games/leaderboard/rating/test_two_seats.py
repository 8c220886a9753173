"""A game of one against one."""

import pytest

from games.leaderboard.models import Rating, Standing
from games.store import set_void
from tests.games.leaderboard.results import (
    RATING,
    all_fours,
    assert_a_rebuild_changes_nothing,
    names,
    players,
)

pytestmark = pytest.mark.usefixtures("db")


def test_the_winner_gains_what_the_loser_loses_and_neither_has_a_partner():
    loser, winner = players(2)
    all_fours([winner], [loser])
    won, lost = Rating.objects.order_by("pk")
    assert won.change == -lost.change > 0
    assert lost.met == [winner.pk]
    assert names(RATING) == [winner.username, loser.username]
    assert not Standing.objects.exclude(partner=None).exists()


def test_a_rematch_weighs_less_until_the_first_game_is_voided():
    winner, loser = players(2)
    first, second = (all_fours([winner], [loser]) for _ in range(2))
    weights = Rating.objects.filter(result__game=second).values_list("weight", flat=True)
    assert list(weights.all()) == [0.8, 0.8]
    set_void(first.pk, True)
    assert list(weights.all()) == [1, 1]
    assert_a_rebuild_changes_nothing()
