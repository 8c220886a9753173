from dataclasses import replace

import pytest

from games.ai.klondike.dead_ends import no_moves_left
from games.engine.klondike.moves import parse_move
from tests.games.engine.positions import laid_out


def after(game, moves):
    for move in moves.split():
        game = game.play(parse_move(move))
    return game


def test_nothing_fits_and_the_stock_is_spent():
    assert no_moves_left(laid_out("AS | 9H", "AH | 4C", waste="AD 7D"))


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(laid_out("AS | 9H", "TC"), id="a card can be turned up"),
        pytest.param(laid_out("AS | 9H", "AH"), id="a card can go home"),
        pytest.param(laid_out("AS | 9H", waste="8C"), id="the waste plays"),
        pytest.param(laid_out("AS | KH"), id="a king can move to a space"),
        pytest.param(laid_out("AS | 5H 4C", "AD | 5D", home="4H"), id="a hop frees a card"),
        pytest.param(
            laid_out("AS | 4C", "AD | 6C", home="5H", rules="relaxed-1"), id="taking back helps"
        ),
    ],
)
def test_a_useful_move_is_a_move_left(game):
    assert not no_moves_left(game)


def test_a_card_that_can_only_hop_between_twins_is_no_move():
    game = laid_out("AS | 9H 8C", "AH | 9D")
    assert game.legal_moves()
    assert no_moves_left(game)


def test_putting_back_a_card_that_was_taken_back_is_no_move():
    game = laid_out("AS | 6C", "5H", home="4H", rules="relaxed-1")
    assert no_moves_left(after(game, "5H>F 5H>1"))


def test_a_dead_stock_is_announced_only_once_it_has_been_seen():
    game = laid_out("AS | 9H", stock="3C 5D", rules="relaxed-1")
    assert not no_moves_left(game)
    assert not no_moves_left(after(game, "draw"))
    assert no_moves_left(after(game, "draw draw"))
    assert no_moves_left(after(game, "draw draw recycle draw"))


def test_a_card_that_the_next_pass_will_offer_is_a_move_left():
    game = laid_out("AS | 9H", waste="8C 5D", rules={"passes": 3})
    assert not no_moves_left(game)
    assert no_moves_left(replace(game, position=replace(game.position, recycles=2)))


def test_a_card_that_drawing_three_never_offers_is_no_move():
    game = laid_out("AS | 9H", stock="8C 3C 5D", rules="relaxed-3")
    assert no_moves_left(after(game, "draw"))


def test_where_only_the_top_card_shows_an_unseen_card_is_not_given_away():
    game = laid_out("AS | 9H", stock="3C 5D AH 3D 5C 5S", rules="classic-3")
    # With the ace gone, the next pass offers the 3D, which has never been on top.
    game = after(game, "draw AH>F draw")
    assert not no_moves_left(game)
    assert no_moves_left(after(game, "recycle draw"))


def test_a_game_that_is_over_has_nothing_to_announce():
    assert not no_moves_left(laid_out(home="KS KH KD KC"))
    assert not no_moves_left(laid_out("AS | 9H").give_up())
