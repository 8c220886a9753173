import pickle
from dataclasses import replace

import pytest

from games.ai.allfours.bots import Level, choose
from games.ai.allfours.instinct import WEIGHTS_FOR
from games.engine.allfours.rules import PLAYERS, PRESETS
from games.engine.allfours.sight import sight_of
from tests.games.ai.allfours.sights import (
    ALL_RULES,
    RULES_FOR_TWO,
    choices,
    facing,
    longest_hand,
    with_hidden_cards_swapped,
)
from tests.games.engine.positions import NORTH, after, dealt


@pytest.fixture(scope="module")
def sights():
    """The choices of one deal under each set of house rules."""
    tables = ALL_RULES + RULES_FOR_TWO
    games = (game for seed, rules in enumerate(tables) for game in choices(rules, seed))
    return [sight_of(game, game.turn) for game in games]


@pytest.mark.parametrize(
    ("level", "every"), [(Level.BEGINNER, 1), (Level.CLUB, 1), (Level.EXPERT, 41)]
)
def test_a_bots_move_is_legal_under_all_house_rules(sights, level, every):
    for sight in sights[::every]:
        assert choose(sight, level, seed=0) in sight.legal, sight


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", PLAYERS)
def test_swapping_hidden_cards_never_changes_a_seeded_choice(level, preset, players):
    games = choices(replace(PRESETS[preset], players=players), seed=3)
    assert games
    for seed, game in enumerate(games):
        swapped = with_hidden_cards_swapped(game, seed)
        assert swapped.hands != game.hands
        first, second = (choose(sight_of(g, g.turn), level, seed) for g in (game, swapped))
        assert first == second


@pytest.mark.parametrize("level", Level)
def test_a_bot_plays_out_a_hand_of_21_cards_whatever_is_hidden(level):
    game = longest_hand()
    while game.turn is not None:
        move = choose(sight_of(game, game.turn), level, seed=0)
        if len(game.tricks) % 5 == 0:
            swapped = with_hidden_cards_swapped(game, seed=0)
            assert choose(sight_of(swapped, game.turn), level, seed=0) == move
        game = after(game, str(move))
    assert len(game.tricks) == 21


@pytest.mark.parametrize("level", Level)
def test_a_question_and_its_answer_can_cross_to_another_process(level):
    question = facing("stand"), level, -7
    answer = choose(*pickle.loads(pickle.dumps(question)))
    assert pickle.loads(pickle.dumps(answer)) == choose(*question)


def test_a_bot_cannot_be_asked_out_of_turn():
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(sight_of(dealt("9S"), NORTH), Level.CLUB)


def test_the_weights_are_under_a_megabyte():
    assert sum(path.stat().st_size for path in WEIGHTS_FOR.values()) < 1_000_000
