import pytest

from games.engine.cards import PACK
from games.engine.illegal import IllegalMove
from games.engine.klondike.game import Klondike
from games.engine.klondike.rules import PRESETS, Rules
from games.engine.klondike.sight import sight_of
from tests.games.engine.positions import after, cards, laid_out, legal, refusal


class TestLayout:
    def test_seven_columns_show_only_their_last_cards_and_24_cards_are_the_stock(self):
        sight = sight_of(Klondike.deal(Rules(), PACK))
        assert [(down, len(up)) for down, up in sight.columns] == [(n, 1) for n in range(7)]
        assert (sight.stock, sight.waste, sight.cards_home) == (24, 0, 0)

    def test_the_presets_are_the_book_games_and_the_relaxed_ones(self):
        assert {name: (r.draw, r.passes, r.take_back) for name, r in PRESETS.items()} == {
            "classic-1": (1, 1, False),
            "classic-3": (3, 3, False),
            "relaxed-1": (1, None, True),
            "relaxed-3": (3, None, True),
        }


class TestColumns:
    def test_columns_build_down_in_alternating_colours(self):
        game = laid_out("8H", "9S", "9D", "TC")
        assert legal(game) == {"8H>2", "9D>4"}
        assert refusal(game, "8H>3") == (
            "The eight of hearts does not go on the nine of diamonds: "
            "columns build down in alternating colours."
        )

    def test_a_king_does_not_go_on_an_ace(self):
        assert "KH>1" not in legal(laid_out("AS", "KH"))

    def test_a_card_moves_with_the_cards_on_it(self):
        game = after(laid_out("9S 8H 7C", "TD"), "9S>2")
        assert game.position == laid_out("", "TD 9S 8H 7C").position

    def test_part_of_a_run_may_move(self):
        game = after(laid_out("9S 8H 7C", "9C"), "8H>2")
        assert game.position == laid_out("9S", "9C 8H 7C").position

    def test_an_uncovered_card_turns_up_in_the_same_move(self):
        game = after(laid_out("2C 5D | 8H", "9S"), "8H>2")
        assert game.position == laid_out("2C | 5D", "9S 8H").position
        assert game.moves == 1

    def test_only_a_king_goes_to_an_empty_column(self):
        game = laid_out("2C | KS QH", "QC", "")
        assert refusal(game, "QC>3") == "Only a king goes to an empty column."
        assert after(game, "KS>3").position == laid_out("2C", "QC", "KS QH").position

    def test_a_card_cannot_move_to_where_it_is(self):
        assert refusal(laid_out("KS"), "KS>1") == "The king of spades is already there."

    @pytest.mark.parametrize(
        "game",
        [laid_out("AS | 5D"), laid_out(stock="AS"), laid_out(waste="AS 5D")],
        ids=["face down", "in the stock", "under the waste"],
    )
    def test_asking_for_a_hidden_card_does_not_tell_where_it_is(self, game):
        assert refusal(game, "AS>F") == "The ace of spades is not free to move."


class TestFoundations:
    def test_a_foundation_is_built_in_suit_from_the_ace(self):
        game = laid_out("AH", "2H", "2D")
        assert refusal(game, "2H>F") == "That foundation needs the ace of hearts next."
        assert legal(after(game, "AH>F")) == {"2H>F"}

    def test_a_covered_card_cannot_go_home(self):
        assert refusal(laid_out("2H AS", home="AH"), "2H>F") == (
            "Move the cards off the two of hearts before it goes to a foundation."
        )

    def test_a_card_stays_on_its_foundation(self):
        game = laid_out("4S", home="3H", rules="classic-1")
        assert refusal(game, "3H>1") == "In this game a card stays on its foundation."

    def test_with_take_back_only_the_top_card_may_return(self):
        game = laid_out("4S", "3C", home="3H", rules="relaxed-1")
        assert legal(game) == {"3H>1"}
        assert after(game, "3H>1").position == laid_out("4S 3H", "3C", home="2H").position

    def test_an_ace_cannot_earn_money_by_moving_between_foundations(self):
        game = laid_out(home="AS", rules="relaxed-1")
        assert refusal(game, "AS>F") == "The ace of spades is already there."


class TestStock:
    def test_drawing_one_turns_the_first_card(self):
        game = after(laid_out(stock="4H 9C 2D"), "draw")
        assert game.position == laid_out(stock="9C 2D", waste="4H").position

    def test_drawing_three_leaves_the_last_turned_on_top_and_only_it_plays(self):
        game = after(laid_out(stock="AH AC AD 9C", rules="relaxed-3"), "draw")
        assert legal(game) == {"draw", "AD>F"}

    def test_the_last_draw_turns_what_is_left(self):
        game = after(laid_out(stock="4H 9C", waste="2D", rules="classic-3"), "draw")
        assert game.position == laid_out(waste="2D 4H 9C").position

    @pytest.mark.parametrize(
        ("rules", "shown"),
        [
            ("classic-1", "JS"),
            ("classic-3", "JS"),
            ("relaxed-1", "JS"),
            ("relaxed-3", "9C 2D JS"),
            ({"draw": 3, "passes": 1}, "9C 2D JS"),
        ],
    )
    def test_three_cards_are_fanned_only_when_drawing_three_outside_the_book(self, rules, shown):
        assert sight_of(laid_out(waste="4H 9C 2D JS", rules=rules)).waste_shown == cards(shown)

    def test_the_waste_turns_over_unshuffled(self):
        game = after(laid_out(stock="4H 9C 2D JS", rules="classic-3"), "draw draw recycle")
        assert (game.position.stock, game.position.waste) == (cards("4H 9C 2D JS"), ())

    @pytest.mark.parametrize(("rules", "recycles"), [("classic-1", 0), ("classic-3", 2)])
    def test_the_stock_is_spent_after_the_last_pass(self, rules, recycles):
        game = laid_out(stock="4H", rules=rules)
        assert sight_of(game).passes_left == recycles
        game = after(game, "draw recycle " * recycles + "draw")
        assert (sight_of(game).passes_left, legal(game)) == (0, set())
        assert refusal(game, "recycle") == "You have no passes through the stock left."

    def test_a_relaxed_game_has_no_last_pass(self):
        game = laid_out(waste="4H", rules="relaxed-1", recycles=99)
        assert (sight_of(game).passes_left, legal(game)) == (None, {"recycle"})

    def test_the_stock_says_why_it_cannot_turn(self):
        assert refusal(laid_out(waste="4H"), "draw") == "The stock is empty."
        assert refusal(laid_out(stock="9C", waste="4H", rules="relaxed-1"), "recycle") == (
            "Draw the rest of the stock before turning the waste over."
        )
        assert refusal(laid_out(rules="relaxed-1"), "recycle") == (
            "There are no cards in the waste to turn over."
        )


class TestUndo:
    def test_undoing_a_draw_of_three_keeps_their_order_and_leaves_none_playable(self):
        game = laid_out(stock="AH AC AD 9C", rules="classic-3")
        undone = after(game, "draw undo")
        assert (undone.position, legal(undone)) == (game.position, {"draw"})

    def test_undo_turns_a_card_face_down_again_and_takes_its_points(self):
        game = laid_out("5D | AH")
        undone = after(game, "AH>F undo")
        assert (undone.position, undone.standard, undone.vegas) == (game.position, 0, -52)

    def test_undoing_a_recycle_gives_back_the_pass(self):
        game = laid_out(waste="4H 9C", rules="classic-3")
        assert sight_of(after(game, "recycle undo")).passes_left == 2

    def test_undo_restores_a_score_that_had_stopped_at_zero(self):
        game = laid_out(waste="4H", rules="relaxed-1", standard=35)
        assert after(game, "recycle undo").standard == 35

    def test_redo_plays_the_last_move_undone(self):
        game = laid_out("AH", stock="4H")
        redone = after(game, "AH>F draw undo undo redo")
        assert redone.position == after(game, "AH>F").position

    def test_any_other_move_empties_the_redo_list(self):
        game = after(laid_out("AH", stock="4H"), "AH>F undo draw")
        assert refusal(game, "redo") == "There is nothing to redo."

    def test_there_is_nothing_to_undo_at_the_deal(self):
        assert refusal(laid_out("AH"), "undo") == "There is nothing to undo."

    def test_undo_and_redo_count_as_moves(self):
        assert after(laid_out("AH"), "AH>F undo redo").moves == 3


class TestEndings:
    def test_the_last_king_wins_and_nothing_moves_after_that(self):
        game = after(laid_out("KS", home="QS KH KC KD", rules="relaxed-1"), "KS>F")
        assert (game.is_won, game.vegas, legal(game)) == (True, 208, set())
        assert refusal(game, "KS>1") == refusal(game, "undo") == "This game is over."

    def test_giving_up_is_for_good(self):
        game = after(laid_out("AH", stock="4H"), "draw").give_up()
        assert (game.is_over, game.is_won, sight_of(game).undo) == (True, False, None)
        assert refusal(game, "AH>F") == refusal(game, "undo") == "This game is over."
        with pytest.raises(IllegalMove, match="This game is over"):
            game.give_up()

    def test_having_no_move_left_ends_nothing(self):
        game = after(laid_out(stock="4H"), "draw")
        assert (legal(game), game.is_over) == (set(), False)
        assert legal(after(game, "undo")) == {"draw"}


class TestScores:
    @pytest.mark.parametrize(
        ("move", "standard", "vegas"),
        [
            pytest.param("draw", 0, 0, id="a draw"),
            pytest.param("4H>1", 5, 0, id="waste to column"),
            pytest.param("4H>F", 10, 5, id="waste to foundation"),
            pytest.param("AC>F", 15, 5, id="column to foundation, turning a card up"),
            pytest.param("4D>1", 0, 0, id="column to column"),
            pytest.param("4C>5", 5, 0, id="column to column, turning a card up"),
            pytest.param("3H>4", -15, -5, id="foundation to column"),
        ],
    )
    def test_a_move_scores_by_where_the_card_comes_from_and_goes(self, move, standard, vegas):
        game = laid_out(
            *("5S", "9D | AC", "4D", "JS | 4C", "5D"),
            stock="KC",
            waste="4H",
            home="3H",
            rules="relaxed-1",
            standard=50,
        )
        moved = after(game, move)
        assert (moved.standard - game.standard, moved.vegas - game.vegas) == (standard, vegas)

    def test_a_recycle_costs_100_when_drawing_one(self):
        assert (
            after(laid_out(waste="4H", rules="relaxed-1", standard=130), "recycle").standard == 30
        )

    def test_drawing_three_the_first_three_recycles_are_free_and_then_each_costs_20(self):
        game = laid_out(waste="4H", rules="relaxed-3", standard=100)
        scores = [after(game, "recycle draw " * n).standard for n in range(1, 6)]
        assert scores == [100, 100, 100, 80, 60]

    def test_standard_stops_at_zero_and_owes_nothing_afterwards(self):
        game = laid_out("AH", waste="4H", rules="relaxed-1", standard=35)
        assert after(game, "recycle AH>F").standard == 10

    def test_taking_a_card_back_and_playing_it_again_earns_nothing(self):
        game = laid_out("4S", home="3H", rules="relaxed-1", standard=50)
        again = after(game, "3H>1 3H>F")
        assert (again.standard, again.vegas) == (45, game.vegas)
