"""What differs with two players. East deals, so south may beg and then leads. South is team 0."""

import pickle
from dataclasses import replace

import pytest

from games.engine.allfours.game import deal, play
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import PRESETS, Rules
from games.engine.allfours.sight import sight_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.trick import TRICK_FOR
from games.engine.cards import PACK, Suit
from games.engine.illegal import IllegalMove
from tests.games.engine.positions import EAST, SOUTH, after, cards, dealt, legal, refusal

SIX_SPADES = "9S 8S 7S 5S 4S 3S"


def played_out(game):
    while game.turn is not None:
        game = after(game, min(legal(game)))
    return game


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_for_two_is_still_that_preset(preset):
    rules = replace(PRESETS[preset], players=2)
    assert (rules.preset, rules.seats) == (preset, (SOUTH, EAST))
    assert replace(rules, target=7).preset == ""


def test_a_trick_for_two_unpacks_as_a_pair_and_survives_a_worker():
    trick = pickle.loads(pickle.dumps(TRICK_FOR[2](1).with_card(PACK[0])))
    leader, played = trick
    assert (leader, played, trick.next_seat) == (1, (PACK[0],), 0)


def test_before_the_deal_there_are_two_empty_hands():
    assert sight_of(AllFours(Rules(players=2), dealer=EAST), None).held == (0, 0)


@pytest.mark.parametrize(("dealer", "other"), [(SOUTH, EAST), (EAST, SOUTH)])
def test_the_other_player_is_dealt_to_first_and_the_thirteenth_card_is_kicked(dealer, other):
    game = deal(AllFours(Rules(players=2), dealer), PACK)
    assert game.hands[other] == PACK[0:3] + PACK[6:9]
    assert game.hands[dealer] == PACK[3:6] + PACK[9:12]
    assert (game.kicks, game.turn) == ((PACK[12],), other)


def test_both_look_at_their_cards_at_once_and_an_onlooker_at_none():
    game = dealt("9S", players=2)
    assert [sight_of(game, seat).hand for seat in (SOUTH, EAST, None)] == [*game.hands, ()]


def test_two_cards_make_a_trick_and_its_winner_leads():
    game = after(dealt("9S", players=2, south="5H", east="KH 2C"), "stand 5H KH 2C")
    assert game.tricks[0].plays() == [*enumerate(cards("5H KH"))]
    assert (game.trick.leader, game.turn) == (EAST, SOUTH)


def test_the_second_player_must_follow_suit_or_trump():
    game = after(dealt("9S", players=2, south="5H", east="KH 2S 2C 3C 4C 5C"), "stand 5H")
    assert legal(game) == {"KH", "2S"}
    assert refusal(game, "2C") == "Hearts were led: play a heart or a trump."


@pytest.mark.parametrize("seat", [EAST, 2, 3])
def test_no_other_seat_may_move(seat):
    with pytest.raises(IllegalMove, match="not your turn"):
        play(dealt("9S", players=2), seat, Call.STAND)


def test_the_deal_changes_hands_after_a_played_hand():
    game = deal(played_out(after(dealt("9S", players=2), "stand")), PACK)
    assert game.dealer == SOUTH
    assert deal(played_out(after(game, "stand")), PACK).dealer == EAST


def test_five_runs_make_a_hand_of_21_tricks():
    game = after(dealt("9S 8S 7S 5S 4S 3H", players=2), "beg run")
    assert (game.trumps, sight_of(game, None).held) == (Suit.HEARTS, (21, 21))
    assert len(played_out(game).tricks) == 21


def test_after_six_kicks_of_one_suit_the_same_dealer_deals_again():
    game = after(dealt(f"{SIX_SPADES} AH", players=2), "beg run")
    assert (game.phase, game.score, len(game.stock)) == (Phase.DEAL, (0, 0), 4)
    assert deal(game, PACK).dealer == EAST


def test_the_last_four_cards_may_be_kicked_one_at_a_time_until_the_suit_changes():
    game = after(dealt(f"{SIX_SPADES} JS AH 6H", rules="club", players=2), "beg run")
    assert (game.trumps, game.score, len(game.stock)) == (Suit.HEARTS, (0, 4), 2)
    assert sight_of(game, None).held == (21, 21)


def test_if_they_are_all_of_that_suit_too_they_score_and_there_is_a_redeal():
    game = after(dealt(f"{SIX_SPADES} JS AS 6S 2S", rules="club", players=2), "beg run")
    assert (game.phase, game.score, game.stock) == (Phase.DEAL, (0, 6), ())
