from collections import Counter
from random import Random

import pytest

from games.ai.klondike import search
from games.ai.klondike.solver import Verdict, solve
from games.engine.klondike.rules import PRESETS
from tests.games.ai.klondike.referee import (
    EVERY_RULES,
    can_be_won,
    deal,
    known_verdicts,
    late_position,
    ticking,
    wins,
)
from tests.games.engine.positions import laid_out

AMPLE = 100_000


def verdict(game):
    found, moves = solve(game.rules, game.position, AMPLE, ticking())
    assert wins(game.rules, game.position, moves) == (found is Verdict.WINNABLE)
    return found


def test_no_verdict_contradicts_other_solvers():
    """A sample, briefly searched. The benchmark gives every case its full time."""
    found = Counter()
    for name, rules, position, expected in list(known_verdicts())[::4]:
        answer, moves = solve(rules, position, 30, ticking())
        assert answer in (expected, Verdict.UNKNOWN), name
        assert wins(rules, position, moves) == (answer is Verdict.WINNABLE), name
        found[answer] += 1
    assert found[Verdict.WINNABLE] >= 20
    assert found[Verdict.UNWINNABLE] >= 10


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_endings_get_the_verdict_of_trying_every_move(rules):
    chance, found = Random(str(rules)), Counter()
    for _ in range(30):
        position = late_position(rules, chance)
        answer, moves = solve(rules, position, AMPLE, ticking())
        if answer is Verdict.WINNABLE:
            assert wins(rules, position, moves), position
        else:
            assert answer is Verdict.UNWINNABLE, position
        truth = can_be_won(rules, position, most=200)
        assert truth in (None, answer is Verdict.WINNABLE), position
        found[truth] += 1
    assert min(found[True], found[False]) >= 3


def test_a_won_game_is_winnable_in_no_moves():
    game = laid_out(home="KS KH KD KC")
    assert solve(game.rules, game.position, 1, ticking()) == (Verdict.WINNABLE, ())


@pytest.mark.parametrize(("recycles", "expected"), [(1, "winnable"), (2, "unwinnable")])
def test_a_buried_card_of_the_waste_needs_another_pass(recycles, expected):
    rules = {"passes": 3}
    game = laid_out(waste="JS QS", stock="KS", home="TS KH KD KC", rules=rules, recycles=recycles)
    assert verdict(game) == expected


@pytest.mark.parametrize(("draw", "expected"), [(1, "winnable"), (3, "unwinnable")])
def test_drawing_three_can_hide_a_card_for_ever(draw, expected):
    game = laid_out(stock="JS KS QS", home="TS KH KD KC", rules={"draw": draw, "passes": None})
    assert verdict(game) == expected


@pytest.mark.parametrize(("take_back", "expected"), [(True, "winnable"), (False, "unwinnable")])
def test_taking_a_card_back_can_save_a_game(take_back, expected):
    game = laid_out("JS | QS", "KS", home="TS KH KD KC", rules={"take_back": take_back})
    assert verdict(game) == expected


def test_out_of_time_is_unknown_and_not_lost():
    assert solve(PRESETS["classic-1"], deal(0), 1, ticking()) == (Verdict.UNKNOWN, ())


def test_out_of_memory_is_unknown_and_not_lost(monkeypatch):
    monkeypatch.setattr(search, "MAX_STATES", 5)
    assert solve(PRESETS["classic-1"], deal(0), AMPLE, ticking()) == (Verdict.UNKNOWN, ())
