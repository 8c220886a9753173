"""What the expert makes of the others' moves. West deals, so the simulation's seats are ours."""

import numpy as np
import pytest

from games.ai.allfours import styles
from games.ai.allfours.guessing import guess_hands
from games.ai.allfours.inference import likely_hands, read_hands
from games.ai.allfours.instinct import trained
from games.ai.allfours.reading import unseen_cards, voids_shown
from games.ai.allfours.simulation import bits
from games.engine.allfours.sight import sight_of
from games.engine.allfours.state import Phase
from games.engine.cards import PACK, Suit
from tests.games.ai.allfours.sights import ALL_RULES, RULES_FOR_TWO, choices, facing, one_deal
from tests.games.engine.positions import EAST, NORTH, SOUTH, WEST, cards

HEARTS = [card for card in PACK if card.suit is Suit.HEARTS]


def belief(sight, seat, among):
    """How likely the expert thinks it that this seat holds any of these cards."""
    hands, weights = likely_hands(
        sight, trained(sight.rules.players), 1000, np.random.default_rng(0)
    )
    return np.average(hands.held[:, seat] & bits.mask(among, sight.trumps) > 0, weights=weights)


def test_a_discard_shows_a_void():
    sight = facing("stand 5H 4C", south="5H", east="4C 5C 6C 7C 8C 9C")
    assert belief(sight, EAST, HEARTS) == 0


def test_trumping_shows_no_void():
    assert belief(facing("stand TH 4S", south="TH", east="4S"), EAST, HEARTS) > 0.5


def test_undertrumping_where_it_is_barred_shows_a_hand_of_trumps():
    hands = {"south": "5H", "east": "KS", "north": "2S 3S 4S 5S 7S 8S"}
    assert belief(facing("stand 5H KS 2S", rules="club", **hands), NORTH, HEARTS) == 0
    assert belief(facing("stand 5H KS 2S", **hands), NORTH, HEARTS) > 0


def test_a_stand_suggests_top_trumps_and_a_beg_denies_them_but_not_for_certain():
    hands = {"south": "5H", "east": "4H 7H 4C 6C 5D 8D", "west": "2S"}
    stood = belief(facing("stand 5H", **hands), SOUTH, cards("AS KS"))
    begged = belief(facing("beg give 5H", **hands), SOUTH, cards("AS KS"))
    assert stood > 1.5 * begged > 0


def test_a_gift_suggests_that_the_dealer_has_top_trumps():
    south = "4H 7H 4C 6C 5D 8D"
    gave, unasked = (facing(call, south=south, west="2S") for call in ("beg give", "stand"))
    assert belief(gave, WEST, cards("AS KS")) > 1.3 * belief(unasked, WEST, cards("AS KS"))


def test_with_two_players_each_call_tells_of_the_callers_trumps():
    def belief_after(moves, seat, **hands):
        return belief(facing(moves, players=2, **hands), seat, cards("AS KS"))

    plain = "4H 7H 4C 6C 5D 8D"
    stood, begged = (
        belief_after(moves, SOUTH, south="5H", east=plain) for moves in ("stand 5H", "beg give 5H")
    )
    gave, unasked = (belief_after(call, EAST, south=plain) for call in ("beg give", "stand"))
    assert stood > 1.3 * begged > 0
    assert gave > 1.3 * unasked


def test_letting_a_jack_pass_suggests_nothing_to_hang_it_with():
    sight = facing("stand JS 4S", south="JS", east="4S", north="4H 7H 4C 6C 5D 8D")
    assert belief(sight, EAST, cards("AS KS QS")) < belief(sight, WEST, cards("AS KS QS")) / 2


def test_every_guess_fits_the_sight_as_the_true_deal_does():
    rng = np.random.default_rng(0)
    for seed, rules in enumerate(ALL_RULES[::9] + RULES_FOR_TWO[::5]):
        *_, game = choices(rules, seed) or [None]
        if game is None or game.trumps is None:
            continue
        sight = sight_of(game, game.turn)
        guesses = np.roll(guess_hands(sight, game.trumps, 20, rng), game.eldest, axis=1)
        assert (bits.size(guesses.sum(axis=1)) == sum(sight.held)).all()
        for seat, void in enumerate(voids_shown(sight)):
            possible = [card for card in unseen_cards(sight) if card.suit not in void]
            possible = sight.hand if seat == sight.seat else possible
            assert set(game.hands[seat]) <= set(possible)
            assert not (guesses[:, seat] & ~bits.mask(possible, game.trumps)).any()
            assert (bits.size(guesses[:, seat]) == sight.held[seat]).all()


def test_with_nothing_shown_every_unseen_card_is_as_likely():
    guesses = guess_hands(facing(), Suit.SPADES, 4000, np.random.default_rng(0))
    shares = bits.spread(guesses[:, NORTH]).mean(axis=0)
    assert shares[shares > 0] == pytest.approx([6 / 45] * 45, abs=0.02)


def test_odds_make_a_card_less_likely_in_one_hand():
    odds = np.ones((4, 64))
    odds[NORTH, bits.JACK] = 0.25
    sight = facing(south="4H 7H 4C 6C 5D 8D")
    guesses = guess_hands(sight, Suit.SPADES, 4000, np.random.default_rng(0), odds)
    shares = (guesses >> bits.JACK & 1).mean(axis=0)
    assert shares[[EAST, NORTH]] == pytest.approx([6 / 40.5, 1.5 / 40.5], abs=0.015)


def test_a_seat_that_breaks_a_rule_of_thumb_is_no_longer_taken_for_regular():
    def share_of_regulars(lead):
        sight = facing(f"stand {lead}", south=lead, east="4H 7H 4C 6C 5D 8D")
        rng = np.random.default_rng(0)
        _, fits = read_hands(sight, trained(), 200, rng)
        regulars = styles.draw_regulars(fits, rng)
        return np.average(regulars >> SOUTH & 1, weights=styles.weights(fits))

    assert share_of_regulars("2H") > 0.6
    assert share_of_regulars("JS") < 0.3


def test_random_play_leaves_many_deals_in_the_reckoning():
    rng, counts = np.random.default_rng(0), []
    for seed, rules in enumerate(ALL_RULES[::13]):
        for game in [g for g in one_deal(rules, seed, whim=1) if g.phase is Phase.PLAY][-6:-5]:
            _, weights = likely_hands(sight_of(game, game.turn), trained(), 100, rng)
            counts.append(weights.sum() ** 2 / (weights**2).sum())
    assert np.median(counts) > 30
    assert min(counts) > 5
