import pytest

from games.engine.klondike.aids import best_moves, finishing_line, safe_move
from games.engine.klondike.sight import sight_of
from tests.games.engine.positions import after, laid_out


def taps(game):
    return {str(move) for move in best_moves(sight_of(game))}


def finish(game):
    return " ".join(map(str, finishing_line(game)))


class TestTap:
    def test_a_tap_sends_a_card_home_rather_than_to_a_column(self):
        assert taps(laid_out("2H", "3S", home="AH")) == {"2H>F"}

    def test_a_tap_sends_a_card_to_the_next_column_on_its_right(self):
        assert taps(laid_out("9S", "8H", "4D", "9C")) == {"8H>4"}

    def test_with_no_place_on_its_right_a_card_goes_round_to_the_left(self):
        assert taps(laid_out("9S", "9C", "8H")) == {"8H>1"}

    def test_the_waste_card_goes_to_the_leftmost_place(self):
        assert taps(laid_out("4D", "9S", "9C", waste="8H")) == {"8H>2"}

    def test_a_tap_never_takes_a_card_back(self):
        assert taps(laid_out("4S", home="3H", rules="relaxed-1")) == set()

    def test_a_king_moves_to_an_empty_column_only_if_it_uncovers_a_card(self):
        assert taps(laid_out("KS", "5D | KH")) == {"KH>3"}

    def test_a_king_that_heads_a_column_still_goes_home(self):
        assert taps(laid_out("KS", home="QS")) == {"KS>F"}


class TestAutomaticPlay:
    @pytest.mark.parametrize("rules", ["classic-1", "classic-3", "relaxed-1", "relaxed-3"])
    def test_aces_and_twos_are_always_safe(self, rules):
        assert str(safe_move(laid_out("AS", rules=rules))) == "AS>F"
        assert str(safe_move(laid_out("2H", home="AH", rules=rules))) == "2H>F"

    def test_a_card_stays_while_a_black_four_may_need_to_lie_on_it(self):
        assert safe_move(laid_out("5H", home="4H 4D 4S 2C")) is None

    def test_a_five_is_safe_once_the_black_threes_and_the_other_red_two_are_home(self):
        assert str(safe_move(laid_out("5H", home="4H 2D 3S 3C"))) == "5H>F"
        assert safe_move(laid_out("5H", home="4H AD 3S 3C")) is None

    def test_both_black_fours_at_home_are_enough_unless_they_could_be_taken_back(self):
        assert str(safe_move(laid_out("5H", home="4H 4S 4C", rules="classic-1"))) == "5H>F"
        assert safe_move(laid_out("5H", home="4H 4S 4C", rules="relaxed-1")) is None

    def test_the_waste_is_left_alone_when_drawing_three(self):
        assert str(safe_move(laid_out(waste="AS", rules="relaxed-1"))) == "AS>F"
        assert safe_move(laid_out(waste="AS", rules="relaxed-3")) is None

    @pytest.mark.parametrize("moves", ["2H>1", "2H>1 draw", "2H>1 2H>2", "2H>1 undo redo"])
    def test_a_card_that_was_taken_back_is_left_alone(self, moves):
        game = after(laid_out("3S", "3C", "2H", stock="9D", home="AH", rules="relaxed-1"), "2H>F")
        assert safe_move(after(game, moves)) is None

    def test_other_cards_still_go_home_after_a_take_back(self):
        game = laid_out("3S", "2H", stock="AD", home="AH", rules="relaxed-1")
        assert str(safe_move(after(game, "2H>F 2H>1 draw"))) == "AD>F"

    def test_a_game_that_was_given_up_plays_nothing(self):
        game = laid_out("KS", home="QS KH KC KD").give_up()
        assert (safe_move(game), finishing_line(game)) == (None, [])


class TestFinishingLine:
    def test_open_columns_are_played_home_lowest_card_first(self):
        game = laid_out("KS QH", "KH QS", home="JS JH KC KD")
        assert finish(game) == "QH>F QS>F KS>F KH>F"

    def test_there_is_none_while_a_column_hides_a_card(self):
        assert finish(laid_out("KS | QS", home="JS KH KC KD")) == ""

    def test_it_goes_through_the_stock_again_if_it_must(self):
        game = laid_out(waste="JS QS", stock="KS", home="TS KH KC KD", rules="relaxed-1")
        assert after(game, finish(game)).is_won

    def test_it_lays_a_card_on_a_column_to_reach_the_one_beneath(self):
        assert finish(laid_out(waste="QS KS", home="JS KH KC KD")) == "KS>1 QS>F KS>F"

    def test_it_avoids_a_recycle_that_would_cost_points(self):
        game = laid_out(waste="QS KS", home="JS KH KC KD", rules="relaxed-1", standard=500)
        assert finish(game) == "KS>1 QS>F KS>F"

    def test_it_notices_a_fruitless_pass_instead_of_cycling_for_ever(self):
        assert finish(laid_out(stock="JS KS QS", home="TS KH KC KD", rules="relaxed-3")) == ""
