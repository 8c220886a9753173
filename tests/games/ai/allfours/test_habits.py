"""Regular as the expert imagines it. West deals, so the simulation's seats are ours."""

import numpy as np
import pytest

from games.ai.allfours import club
from games.ai.allfours.inference import needs_now, own_hand
from games.ai.allfours.simulation import DEALER, ELDEST, bits, habits
from games.engine.allfours.moves import Call
from games.engine.allfours.sight import sight_of
from tests.games.ai.allfours.sights import ALL_RULES, RULES_FOR_TWO, choices, facing
from tests.games.engine.positions import EAST, SOUTH, cards


def test_the_habits_make_regulars_moves():
    for seed, rules in enumerate(ALL_RULES[::9] + RULES_FOR_TWO[::9]):
        for game in choices(rules, seed):
            sight = sight_of(game, game.turn)
            move = club.choose(sight)
            if sight.trumps:
                liked = habits.would_play(own_hand(sight))
                assert liked[0] >> bits.number(move, sight.trumps) & 1, sight
                assert liked == bits.lowest_ranked(liked)
            else:
                seat, kick = ELDEST if game.turn == game.eldest else DEALER, sight.kicks[0]
                known = [bits.mask(sight.hand, kick.suit)], [bits.number(kick, kick.suit)]
                keeps = habits.would_keep(needs_now(sight), seat, *np.array(known))[0]
                assert move in (Call.STAND, Call.GIVE) if keeps else move in (Call.BEG, Call.RUN)


@pytest.mark.parametrize(
    ("moves", "seat", "lacks", "may_hold"),
    [
        ("5H", SOUTH, "AS 2H TH", "JS 2S 6H AH"),
        ("JS 4S", EAST, "AS KS QS 2S", "5S TS 2H"),
        ("TH 4H", EAST, "2S AS JH AH 2H", "5H 2C TC"),
        ("5H KH", EAST, "AH TH", "QH 2H 2S"),
    ],
)
def test_a_card_denies_those_that_regular_would_sooner_play(moves, seat, lacks, may_hold):
    sight = facing(f"stand {moves}", **dict(zip(("south", "east"), moves.split(), strict=False)))
    denied = own_hand(sight).denied[0, seat]
    assert bits.mask(cards(lacks), sight.trumps) & ~denied == 0
    assert bits.mask(cards(may_hold), sight.trumps) & denied == 0
