import pickle

import pytest

from games.ai.allfours.bots import Level, choose
from games.ai.allfours.instinct import WEIGHTS
from games.engine.allfours.rules import PRESETS
from games.engine.allfours.sight import sight_of
from tests.games.ai.allfours.sights import ALL_RULES, choices, facing, with_hidden_cards_swapped
from tests.games.engine.positions import NORTH, dealt


@pytest.fixture(scope="module")
def sights():
    """The choices of one deal under each set of house rules."""
    games = (game for seed, rules in enumerate(ALL_RULES) for game in choices(rules, seed))
    return [sight_of(game, game.turn) for game in games]


@pytest.mark.parametrize(
    ("level", "every"), [(Level.BEGINNER, 1), (Level.CLUB, 1), (Level.EXPERT, 41)]
)
def test_a_bots_move_is_legal_under_all_house_rules(sights, level, every):
    for sight in sights[::every]:
        assert choose(sight, level, seed=0) in sight.legal, sight


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", PRESETS)
def test_swapping_hidden_cards_never_changes_a_seeded_choice(level, preset):
    for seed, game in enumerate(choices(PRESETS[preset], seed=3)):
        swapped = with_hidden_cards_swapped(game, seed)
        assert swapped.hands != game.hands
        first, second = (choose(sight_of(g, g.turn), level, seed) for g in (game, swapped))
        assert first == second


@pytest.mark.parametrize("level", Level)
def test_a_question_and_its_answer_can_cross_to_another_process(level):
    question = facing("stand"), level, -7
    answer = choose(*pickle.loads(pickle.dumps(question)))
    assert pickle.loads(pickle.dumps(answer)) == choose(*question)


def test_a_bot_cannot_be_asked_out_of_turn():
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(sight_of(dealt("9S"), NORTH), Level.CLUB)


def test_the_weights_are_under_two_megabytes():
    assert WEIGHTS.stat().st_size < 2_000_000
