"""Holds the compiled search to the plain one, and to other solvers."""

import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from games.ai.klondike import fast_solver, solver
from games.ai.klondike.compiled import solving
from games.ai.klondike.model import Model
from games.ai.klondike.search import Search
from games.ai.klondike.solver import Verdict
from games.engine.klondike.play import advance, legal_moves
from games.engine.klondike.rules import PRESETS
from tests.games.ai.klondike.referee import (
    EVERY_RULES,
    deal,
    known_verdicts,
    late_position_of_a_deal,
    ticking,
    wins,
)
from tests.games.engine.positions import laid_out


def search(method, rules, position, looks):
    """True, False, or None if undecided. A line is played through the plain model."""
    model, clock = Model(rules, position), ticking()
    found = method(model)
    found.run(lambda: clock() > looks)
    if found.line is None:
        return False if found.is_lost else None
    state = model.start
    for step in found.line:
        assert step & model.steps(state, model.within_reach(state))
        state = model.play(state, step)
    assert not state.unmoved
    assert not state.built
    return True


def after_careless_play(rules, chance):
    position = deal(chance.random())
    for _ in range(chance.randrange(20, 90)):
        if moves := legal_moves(rules, position):
            position, _ = advance(rules, position, chance.choice(moves))
    return position


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_it_agrees_with_the_plain_search(rules):
    chance, found = Random(str(rules)), Counter()
    for make in [late_position_of_a_deal] * 40 + [after_careless_play] * 6:
        position = make(rules, chance)
        expected = search(Search, rules, position, looks=20)
        if expected is not None:
            assert search(solving.CompiledSearch, rules, position, looks=50) is expected, position
        found[expected] += 1
    assert min(found[True], found[False]) >= 2


def test_no_verdict_contradicts_other_solvers():
    found = Counter()
    for name, rules, position, expected in known_verdicts():
        answer = search(solving.CompiledSearch, rules, position, looks=3)
        assert answer in (expected == "winnable", None), name
        found[answer] += 1
    assert found[True] >= 100
    assert found[False] >= 60


@pytest.mark.parametrize("preset", ["relaxed-1", "relaxed-3"])
def test_its_line_wins_by_the_engines_rules(preset):
    verdict, moves = fast_solver.solve(PRESETS[preset], deal(1), 1000, ticking())
    assert verdict is Verdict.WINNABLE
    assert wins(PRESETS[preset], deal(1), moves)


def test_a_won_game_is_winnable_in_no_moves():
    game = laid_out(home="KS KH KD KC")
    assert fast_solver.solve(game.rules, game.position, 9, ticking()) == (Verdict.WINNABLE, ())


def test_a_position_that_no_deal_leads_to_is_refused():
    game = laid_out("5S 6S 7S 8S 9S TS JS QS | KS", home="4S KH KD KC")
    with pytest.raises(ValueError, match="6 face down"):
        fast_solver.solve(game.rules, game.position, 9, ticking())


def test_out_of_time_is_unknown_and_not_lost():
    assert fast_solver.solve(PRESETS["relaxed-3"], deal(9), 3, ticking()) == (Verdict.UNKNOWN, ())


def test_out_of_memory_is_unknown_and_not_lost(monkeypatch):
    monkeypatch.setattr(solving, "TABLE_ROWS", (256, 512))
    found = fast_solver.solve(PRESETS["relaxed-3"], deal(9), 1000, ticking())
    assert found == solver.Solution(Verdict.UNKNOWN)


def test_compiled_code_is_kept_for_the_next_process():
    fast_solver.compiled_search()
    script = "from games.ai.klondike.fast_solver import compiled_search; compiled_search()"
    told = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"NUMBA_DEBUG_CACHE": "1"}, text=True
    )
    assert "data loaded" in told
    assert "data saved" not in told
