"""West deals and spades are kicked. Play goes south, east, north, west."""

import pickle

import pytest

from games.ai.allfours.coach import Reason, hint, judge
from games.ai.allfours.reasons import reason_for
from games.allfours.display.coach_words import REASONS
from games.engine.allfours.moves import Call, parse_move
from games.engine.allfours.sight import sight_of
from tests.games.ai.allfours.sights import ALL_RULES, RULES_FOR_TWO, choices, facing, longest_hand

JACK_ON_THE_TABLE = facing(
    "stand 5H 6H JS", south="5H", east="6H", north="JS", west="QS 3S 2H 7H 4C 5D"
)
QUEEN, TWO = parse_move("QS"), parse_move("2H")


def test_a_hint_is_a_move_and_its_reason():
    assert hint(JACK_ON_THE_TABLE, seed=1) == (QUEEN, Reason.HANG_JACK)


def test_a_forced_move_is_called_that():
    sight = facing("stand AS", south="AS", east="JS 2H 3H 4H 5H 6H")
    assert hint(sight, seed=1) == (parse_move("JS"), Reason.ONLY_MOVE)


def test_missing_a_hang_jack_costs_much():
    best, reason, chance_best, chance_played = judge(JACK_ON_THE_TABLE, TWO, seed=1)
    assert (best, reason) == (QUEEN, Reason.HANG_JACK)
    assert chance_best - chance_played > 0.15


def test_the_best_move_costs_nothing_and_is_judged_alike_each_time():
    judgement = judge(JACK_ON_THE_TABLE, QUEEN, seed=1)
    assert judgement.chance_best == judgement.chance_played
    assert pickle.loads(pickle.dumps(judgement)) == judge(JACK_ON_THE_TABLE, QUEEN, seed=1)


def test_a_fatal_gift_leaves_no_chance():
    judgement = judge(facing("beg", west="AS KS QS JS TS 2S", score=(13, 12)), Call.GIVE, seed=1)
    assert judgement[:2] == (Call.RUN, Reason.GIFT_IS_FATAL)
    assert judgement.chance_played == pytest.approx(0)
    assert judgement.chance_best > 0.1


def test_an_illegal_move_cannot_be_judged():
    with pytest.raises(ValueError, match="4C is not a legal move"):
        judge(JACK_ON_THE_TABLE, parse_move("4C"))


def test_high_is_counted_first():
    sight = facing(south="AS 7H 8H 3D 5D 5C", score=(13, 13))
    assert judge(sight, Call.STAND, seed=1).chance_played == pytest.approx(1)


def test_the_chance_follows_the_score_from_either_side():
    assert judge(facing(score=(10, 3)), Call.BEG, seed=1).chance_played > 0.8
    assert judge(facing("beg", score=(10, 3)), Call.RUN, seed=1).chance_played < 0.2


def test_with_two_players_it_hints_at_a_hang_jack_and_counts_the_cost_of_missing_it():
    sight = facing("stand JS", players=2, south="JS", east="QS 3S 2H 7H 4C 5D")
    assert hint(sight, seed=1) == (QUEEN, Reason.HANG_JACK)
    judgement = judge(sight, parse_move("3S"), seed=1)
    assert judgement.best == QUEEN
    assert judgement.chance_best - judgement.chance_played > 0.15


def test_with_two_players_the_chance_follows_the_score_from_either_side():
    assert judge(facing(score=(10, 3), players=2), Call.BEG, seed=1).chance_played > 0.8
    assert judge(facing("beg", score=(10, 3), players=2), Call.RUN, seed=1).chance_played < 0.2


def test_it_judges_a_lead_from_21_cards():
    sight = sight_of(longest_hand(), 0)
    judgement = judge(sight, sight.legal[0], seed=1)
    assert judgement.best in sight.legal
    assert 0 < judgement.chance_played <= judgement.chance_best < 1


def test_every_reason_is_used_and_no_promise_is_broken_by_the_hidden_cards():
    assert reasons_given(ALL_RULES) == set(Reason) - {Reason.ONLY_MOVE}


def test_no_reason_for_two_players_speaks_of_a_partner():
    of_partners = {reason for reason, words in REASONS.items() if "partner" in str(words)}
    given = reasons_given(RULES_FOR_TWO)
    assert (len(of_partners), given & of_partners) == (4, set())
    assert len(given) >= 20


def reasons_given(tables):
    """Those for every move of a deal at each table. What one promises must be true."""
    sure = {Reason.HANG_JACK, Reason.SAVE_JACK, Reason.BANK_TEN, Reason.GIVE_TEN}
    sure |= {Reason.GIVE_POINTS, Reason.TAKE_POINTS, Reason.TAKE_TRICK}
    used = set()
    for seed, rules in enumerate(tables):
        for game in choices(rules, seed):
            sight = sight_of(game, game.turn)
            for move in sight.legal:
                used.add(reason := reason_for(sight, move))
                assert reason not in sure or not can_be_beaten(game, move), (game, move)
    return used


def can_be_beaten(game, card):
    """Whether the opponents have the trick after this card, or hold a card that would take it."""
    trick = game.trick._replace(cards=(*game.trick.cards, card))
    players = game.rules.players
    later = [(trick.leader + place) % players for place in range(len(trick.cards), players)]
    threats = [c for seat in later if seat % 2 != game.turn % 2 for c in game.hands[seat]]
    with_threats = trick._replace(cards=(*trick.cards, *threats))
    is_theirs = trick.winner(game.trumps) % 2 != game.turn % 2
    return is_theirs or with_threats.best(game.trumps) in threats
