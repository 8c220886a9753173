"""The expert's imagination must follow the same rules as the engine."""

from dataclasses import replace

import numpy as np
import pytest

from games.ai.allfours.simulation import bits, habits
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.features import card_decisions
from games.ai.allfours.simulation.hands import SETTLED_BY
from games.ai.allfours.training.practice import shuffled_packs
from games.engine.allfours.game import deal, legal_moves
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import PLAYERS, PRESETS, Rules
from games.engine.allfours.state import AllFours
from games.engine.cards import Suit
from tests.games.engine.positions import after, with_one_suit_kicked

MOVES = {Call.STAND: "stand", Call.GIVE: "beg give", Call.RUN: "beg run"}
ODD_RULES = Rules(kick="tobago", undertrump=False, trump_and_follow=True, target=7)


def needs_of(game):
    return [max(game.rules.target - points, 0) for points in game.score]


def packs_that_often_run_out(rng):
    packs = shuffled_packs(60, rng)
    for pack in packs[:20]:
        spades = np.flatnonzero(pack < 16)[:3]
        for kick, spade in zip((24, 37, 50), spades, strict=True):
            pack[[kick, spade]] = pack[[spade, kick]]
    return packs


def packs_for_two_that_run_far(rng):
    packs = [tuple(bits.CARDS[number] for number in pack) for pack in shuffled_packs(60, rng)]
    packs = [with_one_suit_kicked(pack, 1 + row % 10) for row, pack in enumerate(packs)]
    return np.array([[bits.number(card, Suit.SPADES) for card in pack] for pack in packs])


def engine_game(rules, needs, pack, call):
    score = tuple(rules.target - int(need) for need in needs)
    game = deal(
        AllFours(rules, rules.seats[-1], score), tuple(bits.CARDS[number] for number in pack)
    )
    return game if game.is_over else after(game, MOVES[SETTLED_BY[call]])


@pytest.mark.parametrize("rules", [*PRESETS.values(), ODD_RULES])
@pytest.mark.parametrize(
    ("players", "shuffle", "longest"),
    [(4, packs_that_often_run_out, 12), (2, packs_for_two_that_run_far, 21)],
)
def test_random_hands_have_the_engines_legal_cards_and_final_score(
    rules, players, shuffle, longest
):
    rules, rng = replace(rules, players=players), np.random.default_rng(1)
    packs = shuffle(rng)
    start = rng.integers(1, 8, (len(packs), 2))
    deals = Deals.of(rules, start, packs)
    calls = rng.choice([0, 1, 2, 2], len(packs))
    calls[(calls == 1) & ~deals.may_give()] = 0
    games = [engine_game(rules, *row) for row in zip(start, packs, calls, strict=True)]
    needs, groups = deals.settle(calls)
    assert needs.tolist() == [needs_of(game) for game in games]
    assert [hands.length for _, hands in groups] == [*range(6, longest + 1, 3)]
    assert sum(len(rows) for rows, _ in groups) == sum(game.turn is not None for game in games)

    for rows, hands in groups:
        twins = [games[row] for row in rows]
        while hands.tricks_left:
            legal = [(legal_moves(game), game.trumps) for game in twins]
            assert hands.legal().tolist() == [bits.mask(*cards) for cards in legal]
            picks = [(cards[rng.integers(len(cards))], trumps) for cards, trumps in legal]
            hands.play(np.array([bits.number(*pick) for pick in picks]))
            twins = [after(game, str(card)) for game, (card, _) in zip(twins, picks, strict=True)]
        assert hands.count().needs.tolist() == [needs_of(game) for game in twins]


@pytest.mark.parametrize("players", PLAYERS)
def test_an_imagined_player_sees_no_other_hand(players):
    rng = np.random.default_rng(2)
    deals = Deals.of(Rules(players=players), np.full((10, 2), 14), shuffled_packs(10, rng))
    [(_, hands)] = deals.settle(np.zeros(10, np.int64))[1]
    while hands.tricks_left:
        decisions, cards = card_decisions(hands)
        blind = hands[np.arange(10)]
        blind.held *= np.arange(players) == hands.turn[:, None]
        assert all(map(np.array_equal, card_decisions(blind)[0], decisions))
        picks = cards[np.searchsorted(decisions.owners, np.arange(10))]
        blind.held[:] = 0
        habits.play_and_tell(blind, picks)
        habits.play_and_tell(hands, picks)
        assert np.array_equal(blind.denied, hands.denied)


@pytest.mark.parametrize("players", PLAYERS)
def test_no_play_changes_the_count_of_a_hand_that_is_no_longer_open(players):
    rng = np.random.default_rng(3)
    deals = Deals.of(Rules(players=players), np.full((200, 2), 14), shuffled_packs(200, rng))
    [(_, hands)] = deals.settle(np.zeros(200, np.int64))[1]
    for _ in range(3 * players + 1):
        hands.play(bits.first_card(hands.legal()))
    is_open, other = hands.is_open(), hands[np.arange(200)]
    while hands.tricks_left:
        hands.play(bits.first_card(hands.legal()))
        other.play(bits.first_card(bits.highest_ranked(other.legal())))
    differs = (hands.count().needs != other.count().needs).any(axis=1)
    assert differs.any()
    assert not is_open.all()
    assert is_open[differs].all()
