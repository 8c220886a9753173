"""West deals, so the order of play is south, east, north, west. South and north are team 0."""

import pytest

from games.engine.allfours.game import deal, play
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import PRESETS, Rules
from games.engine.allfours.seats import SEATS, team_of
from games.engine.allfours.sight import sight_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import COUNT
from games.engine.cards import PACK, Suit
from games.engine.illegal import IllegalMove
from tests.games.engine.positions import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    after,
    cards,
    dealt,
    legal,
    refusal,
    stacked,
)


def played_out(game):
    """South stands, and everyone plays the first of their cards that the rules allow."""
    game = after(game, "stand")
    while game.turn is not None:
        game = after(game, str(sight_of(game, game.turn).legal[0]))
    return game


def chalked(game):
    """The count, in order, as (point, team, worth)."""
    return [(str(e.what), e.team, e.points) for e in game.story if e.what in COUNT]


def test_the_club_preset_differs_from_classic_in_five_house_rules():
    assert PRESETS["classic"] == Rules("trinidad", 1, "nobody", True, "always", False, "redeal", 14)
    assert PRESETS["club"] == Rules(
        "trinidad", 2, "non-dealer", False, "guarded", False, "kick", 14
    )


class TestDealAndKick:
    def test_six_cards_come_in_threes_from_the_dealers_right_and_the_next_is_kicked(self):
        game = deal(AllFours(Rules(), dealer=EAST), PACK)
        assert game.hands[NORTH] == PACK[0:3] + PACK[12:15]
        assert game.hands[EAST] == PACK[9:12] + PACK[21:24]
        assert (game.kicks, game.turn) == ((PACK[24],), NORTH)

    @pytest.mark.parametrize(
        ("kick", "trinidad", "tobago"),
        [("AS", 1, 1), ("2S", 0, 2), ("6S", 2, 0), ("JS", 3, 3), ("KS", 0, 0)],
    )
    def test_a_kick_scores_for_the_dealers_team(self, kick, trinidad, tobago):
        assert dealt(kick).score == (0, trinidad)
        assert dealt(kick, rules={"kick": "tobago"}).score == (0, tobago)

    def test_a_kick_can_win_the_game_and_pass_the_target(self):
        game = dealt(kick="JS", score=(13, 12))
        assert (game.winner, game.score, legal(game)) == (team_of(WEST), (13, 15), set())
        assert refusal(game, "stand") == "This game is over."

    def test_a_short_game_ends_at_seven(self):
        assert dealt(kick="AS", score=(0, 6), rules={"target": 7}).is_over

    def test_only_the_dealer_and_his_right_see_their_cards_until_trumps_are_settled(self):
        def lookers(game):
            return {seat for seat in (*SEATS, None) if sight_of(game, seat).hand}

        game = dealt(kick="9S")
        assert lookers(game) == lookers(after(game, "beg")) == {SOUTH, WEST}
        assert lookers(after(game, "stand")) == set(SEATS)

    def test_the_deal_passes_to_the_right_after_a_played_hand(self):
        assert deal(played_out(dealt(kick="9S")), PACK).dealer == SOUTH


class TestBegging:
    def test_standing_makes_the_kicks_suit_trumps_and_the_dealers_right_leads(self):
        game = after(dealt(kick="9H"), "stand")
        assert (game.trumps, game.turn, game.score) == (Suit.HEARTS, SOUTH, (0, 0))

    def test_giving_one_keeps_the_suit_and_scores_for_the_beggar(self):
        game = after(dealt(kick="9H"), "beg give")
        assert (game.trumps, game.turn, game.score) == (Suit.HEARTS, SOUTH, (1, 0))

    def test_a_fatal_gift_is_allowed_but_the_dealer_is_warned(self):
        game = after(dealt(kick="9H", score=(13, 0)), "beg")
        assert [seat for seat in SEATS if sight_of(game, seat).gift_is_fatal] == [WEST]
        assert after(game, "give").winner == team_of(SOUTH)

    def test_a_guarded_gift_cannot_hand_over_the_game(self):
        game = after(dealt(kick="9H", west="AH", score=(13, 0), rules={"gift": "guarded"}), "beg")
        assert refusal(game, "give") == "Giving one would hand over the game: run the pack."

    def test_a_guarded_gift_needs_a_trump_in_hand(self):
        with_one = dealt(kick="9H", west="2C 3C 4C 5C 7C 2H", rules={"gift": "guarded"})
        without = dealt(kick="9H", west="2C 3C 4C 5C 7C 8C", rules={"gift": "guarded"})
        assert legal(after(with_one, "beg")) == {"give", "run"}
        assert refusal(after(without, "beg"), "give") == (
            "At this table you cannot give one without a trump in hand."
        )

    def test_a_move_out_of_its_time_is_told_what_is_wanted(self):
        game = dealt(kick="9H", south="AS")
        assert refusal(game, "AS") == "Trumps are not settled yet: stand or beg."
        assert refusal(after(game, "beg"), "stand") == (
            "You have been begged: give one or run the pack."
        )
        assert refusal(after(game, "beg run"), "beg") == "Trumps are settled: play a card."

    def test_nobody_else_may_stand_for_the_dealers_right(self):
        with pytest.raises(IllegalMove, match="It is not your turn"):
            play(dealt(kick="9H"), NORTH, Call.STAND)


class TestRunningThePack:
    def test_three_more_cards_each_come_with_a_new_kick_whose_suit_is_trumps(self):
        game = after(dealt(kick="9H 6C"), "beg run")
        assert (game.trumps, game.score, game.turn) == (Suit.CLUBS, (0, 2), SOUTH)
        assert [len(hand) for hand in game.hands] == [9, 9, 9, 9]

    def test_a_kick_of_the_refused_suit_scores_and_the_pack_is_run_again(self):
        game = after(dealt(kick="9H JH AC"), "beg run")
        assert (game.trumps, game.score) == (Suit.CLUBS, (0, 4))
        assert [len(hand) for hand in game.hands] == [12, 12, 12, 12]

    def test_nothing_more_is_dealt_after_a_kick_that_wins(self):
        game = after(dealt(kick="9H JH AC", score=(0, 11)), "beg run")
        assert (game.is_over, game.kicks, game.score) == (True, cards("9H JH"), (0, 14))

    def test_after_three_kicks_of_one_suit_the_same_dealer_deals_again_and_keeps_the_points(self):
        game = after(dealt(kick="AH 6H JH AC"), "beg run")
        again = deal(game, stacked(kick="9S"))
        assert (again.dealer, again.score, legal(again)) == (WEST, (0, 6), {"stand", "beg"})

    def test_a_last_card_of_another_suit_may_be_kicked_and_is_trumps(self):
        game = after(dealt(kick="7H 8H 9H AC", rules={"last_card": "kick"}), "beg run")
        assert (game.trumps, game.score, len(game.hands[SOUTH])) == (Suit.CLUBS, (0, 1), 12)

    def test_a_last_card_of_the_refused_suit_scores_before_the_redeal(self):
        game = after(dealt(kick="7H 8H 9H JH", rules={"last_card": "kick"}), "beg run")
        assert (game.phase, game.score) == (Phase.DEAL, (0, 3))


class TestPlay:
    """Spades are trumps."""

    def test_holding_the_suit_led_you_follow_or_trump(self):
        game = after(dealt(kick="9S", south="4H", east="KH 2S 3C 4C 5D 7D"), "stand 4H")
        assert legal(game) == {"KH", "2S"}
        assert refusal(game, "3C") == "Hearts were led: play a heart or a trump."

    @pytest.mark.parametrize(
        ("kick", "lead", "words"),
        [
            ("9D", "4S", "Spades were led: play a spade or a trump."),
            ("9D", "4C", "Clubs were led: play a club or a trump."),
            ("9S", "4D", "Diamonds were led: play a diamond or a trump."),
            ("9S", "4S", "Trumps were led: play a trump."),
        ],
    )
    def test_a_refusal_names_the_suit_to_follow(self, kick, lead, words):
        game = after(dealt(kick, south=lead, east="KS KH KC KD"), f"stand {lead}")
        assert refusal(game, "KH") == words

    def test_void_in_the_suit_led_you_play_anything(self):
        game = after(dealt(kick="9S", south="4H", east="2S 3C 4C 5D 7D 8D"), "stand 4H")
        assert legal(game) == {"2S", "3C", "4C", "5D", "7D", "8D"}

    def test_you_cannot_play_another_players_card(self):
        game = after(dealt(kick="9S", east="AH"), "stand")
        assert refusal(game, "AH") == "The ace of hearts is not in your hand."

    @pytest.mark.parametrize(
        ("trick", "winner"),
        [
            pytest.param("KH 5H AH 7H", NORTH, id="the ace is high"),
            pytest.param("4H AC 3H 2H", SOUTH, id="another suit cannot win"),
            pytest.param("KH 2S AH 7H", EAST, id="any trump beats the suit led"),
            pytest.param("KH 2S AH 3S", WEST, id="the highest trump wins"),
        ],
    )
    def test_the_winner_of_a_trick_leads_to_the_next(self, trick, winner):
        game = dealt(
            kick="9S",
            south="KH 4H",
            east=f"{trick.split()[1]} 2D 3D 4D 5D 7D",
            north="AH 3H",
            west="7H 2H 3S",
        )
        assert after(game, f"stand {trick}").turn == winner


class TestUndertrumping:
    def north_to_play(self, north, rules="club", south="4H"):
        game = dealt(kick="9S", south=south, east="8S", north=north, rules=rules)
        return after(game, f"stand {south} 8S")

    def test_classic_rules_allow_it(self):
        assert legal(self.north_to_play("2S KS 5H 2C 3C 4C", "classic")) == {"2S", "KS", "5H"}

    def test_at_a_club_a_trump_must_beat_the_best_in_the_trick(self):
        game = self.north_to_play("2S KS 5H 2C 3C 4C")
        assert legal(game) == {"KS", "5H"}
        assert refusal(game, "2S") == (
            "No undertrumping at this table: beat the eight of spades, or keep your trumps."
        )

    def test_being_void_in_the_suit_led_is_no_excuse(self):
        assert legal(self.north_to_play("2S 3S 4S 5S 7S 4C")) == {"4C"}

    def test_a_hand_of_nothing_but_trumps_may_undertrump(self):
        assert "2S" in legal(self.north_to_play("2S 3S 4S 5S 7S KS"))

    def test_any_trump_may_follow_a_trump_lead(self):
        assert legal(self.north_to_play("2S KS 5H 2C 3C 4C", south="4S")) == {"2S", "KS"}


class TestTrumpAndFollow:
    def east_has_trumped(self, east, is_on=True):
        rules = {"trump_and_follow": is_on}
        game = dealt(kick="9S", south="4H", east=east, north="5H", west="7H", rules=rules)
        return after(game, "stand 4H 8S 5H 7H")

    def test_who_trumps_while_holding_the_suit_must_lead_it_or_a_trump(self):
        game = self.east_has_trumped("8S 2S KH 2C 3C 4C")
        assert legal(game) == {"2S", "KH"}
        assert refusal(game, "2C") == "You trumped while holding hearts: lead hearts or a trump."

    def test_who_was_void_leads_anything(self):
        assert "2C" in legal(self.east_has_trumped("8S 2S KD 2C 3C 4C"))

    def test_without_the_house_rule_any_lead_is_allowed(self):
        assert "2C" in legal(self.east_has_trumped("8S 2S KH 2C 3C 4C", is_on=False))


def one_trump_trick(trumps, **options):
    """A hand whose only trumps, and only card points, fall in the first trick."""
    south, east, north, west = trumps.split()
    game = dealt(
        kick="9S",
        south=f"{south} 2H 3H 4H 5H 6H",
        east=f"{east} 2C 3C 4C 5C 6C",
        north=f"{north} 2D 3D 4D 5D 6D",
        west=f"{west} 7H 8H 7C 8C 7D",
        **options,
    )
    return played_out(game)


class TestCounting:
    """Spades are trumps. The four cards shown are south's, east's, north's and west's."""

    def test_low_goes_to_the_team_that_was_dealt_it_not_the_one_that_takes_it(self):
        game = one_trump_trick("AS 2S 5S 7S")
        assert chalked(game) == [("high", 0, 1), ("low", 1, 1), ("game", 0, 1)]
        assert game.score == (2, 1)

    @pytest.mark.parametrize("trick", ["JS 2S 5S 7S", "JS 2S AS KS"])
    def test_jack_scores_one_if_either_partner_wins_its_trick(self, trick):
        assert ("jack", 0, 1) in chalked(one_trump_trick(trick))

    def test_hanging_the_jack_scores_three_instead(self):
        game = one_trump_trick("JS QS 2S 7S")
        assert chalked(game) == [("high", 1, 1), ("low", 0, 1), ("hang-jack", 1, 3), ("game", 1, 1)]
        assert game.hang_jacks == (0, 1)

    def test_a_lone_trump_is_both_high_and_low(self):
        assert chalked(one_trump_trick("9H 5S 9D 9C"))[:2] == [("high", 1, 1), ("low", 1, 1)]

    def test_with_no_trump_in_play_only_game_is_counted(self):
        assert chalked(one_trump_trick("TH 9C 9D 9H")) == [("game", 0, 1)]

    @pytest.mark.parametrize(
        ("card", "worth"), [("TH", 10), ("AH", 4), ("KH", 3), ("QH", 2), ("JH", 1)]
    )
    def test_game_counts_tens_aces_and_court_cards(self, card, worth):
        assert one_trump_trick(f"{card} 5S 9D 9C").story[-1].card_points == (0, worth)

    def test_game_may_be_worth_two(self):
        assert one_trump_trick("TH 9C 9D 9H", rules={"game_points": 2}).score == (2, 0)

    def test_a_tied_game_goes_to_nobody(self):
        assert one_trump_trick("9H 9C 9D 8D").score == (0, 0)

    def test_at_a_club_a_tied_game_goes_to_the_non_dealers_at_its_full_worth(self):
        assert one_trump_trick("9H 9C 9D 8D", rules="club").score == (2, 0)

    def test_high_wins_at_thirteen_all(self):
        game = one_trump_trick("5S AS 2S 7S", score=(13, 13))
        assert (game.winner, game.score) == (team_of(EAST), (13, 14))

    def test_low_is_counted_before_a_hang_jack_that_would_have_won(self):
        game = one_trump_trick("JS QS 2S 7S", score=(13, 11))
        assert (game.winner, game.score) == (team_of(NORTH), (14, 12))
