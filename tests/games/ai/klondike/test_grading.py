from dataclasses import replace
from random import Random

import pytest

from games.ai.klondike import player
from games.ai.klondike.grading import Grade, grade_deal
from games.ai.klondike.model import Model
from games.ai.klondike.solver import Verdict, solve
from games.engine.klondike.position import Column
from games.engine.klondike.rules import PRESETS
from tests.games.ai.klondike.referee import deal, known_verdicts, pack, ticking, wins

AMPLE = 3600


def first_of_each_grade(rules):
    found = {}
    for seed in range(100, 300):
        if grade := grade_deal(rules, pack(seed), AMPLE):
            found.setdefault(grade, seed)
        if len(found) == len(Grade):
            break
    return found


def with_hidden_cards_shuffled(position, chance):
    hidden = [*(card for down, _ in position.columns for card in down), *position.stock]
    chance.shuffle(hidden)
    columns = [Column(tuple(hidden.pop() for _ in down), up) for down, up in position.columns]
    return replace(position, columns=tuple(columns), stock=tuple(hidden))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_every_grade_turns_up_soon_and_can_be_won(rules):
    found = first_of_each_grade(rules)
    assert set(found) == set(Grade)
    for seed in found.values():
        verdict, moves = solve(rules, deal(seed), AMPLE, ticking())
        assert verdict is Verdict.WINNABLE
        assert wins(rules, deal(seed), moves)


def test_grades_foretell_how_fresh_attempts_go():
    rules, chance = PRESETS["relaxed-1"], Random(0)
    won = {grade: [] for grade in Grade}
    for seed in range(25):
        if grade := grade_deal(rules, pack(seed), AMPLE):
            won[grade] += [player.wins(Model(rules, deal(seed)), chance) for _ in range(10)]
    easy, medium, hard = (sum(games) / len(games) for games in won.values())
    assert easy > 0.5 > medium > hard


def test_a_deal_that_cannot_be_won_has_no_grade():
    lost = [
        (rules, position)
        for _, rules, position, verdict in known_verdicts()
        if verdict == "unwinnable" and len(position.stock) == 24 and not position.cards_home
    ]
    assert lost
    for rules, position in lost[::6]:
        cards = (*(card for down, up in position.columns for card in down + up), *position.stock)
        assert grade_deal(rules, cards, AMPLE) is None


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_the_player_sees_no_hidden_card(rules):
    def choice(position):
        model = Model(rules, position)
        return player.choose(model, model.start, Random(0))

    choices = [choice(deal(seed)) for seed in range(20)]
    assert any(choices)
    assert choices == [choice(with_hidden_cards_shuffled(deal(n), Random(n))) for n in range(20)]
