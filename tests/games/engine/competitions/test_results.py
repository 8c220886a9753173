import pytest

from games.engine.competitions.results import How, Result, bullseyes_to_win, bye, walkover


def test_a_walkover_that_nobody_came_to_is_lost_by_both_and_is_no_draw():
    result = walkover((1, 2), (False, False), 3)
    assert (result.winner, result.bullseyes, result.is_draw) == (None, (0, 0), False)


@pytest.mark.parametrize("how", [How.PLAYED, How.AWARDED])
def test_a_match_with_no_winner_is_a_draw(how):
    assert Result((1, 2), (2, 2), (0, 0), None, how).is_draw


def test_entry_zero_is_an_entry_like_any_other():
    assert bye((0, None)).winner == bye((None, 0)).winner == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: bullseyes_to_win(4), "not 4"),
        (lambda: walkover((1, 2), (True, True), 1), "no walkover"),
        (lambda: bye((1, 2)), "no bye"),
        (lambda: Result((1, 2), (1, 0), (0, 0), 3, How.PLAYED), "not in this match"),
    ],
)
def test_an_impossible_result_is_refused(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
