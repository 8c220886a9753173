"""West deals, so the order of play is south, east, north, west. Spades are kicked."""

from games.ai.allfours import beginner
from games.engine.allfours.sight import sight_of
from tests.games.engine.positions import after, dealt


def choice(moves="", **deal):
    game = after(dealt(kick="9S", **deal), moves)
    return str(beginner.choose(sight_of(game, game.turn)))


def test_it_stands_on_two_trumps_and_begs_on_one():
    assert choice(south="2S 3S 2H 3H 4H 5H") == "stand"
    assert choice(south="2S 7H 2H 3H 4H 5H") == "beg"


def test_it_gives_one_on_three_trumps_and_runs_the_pack_on_two():
    assert choice("beg", west="2S 3S 4S 3H 4H 5H") == "give"
    assert choice("beg", west="2S 3S 2H 3H 4H 5H") == "run"


def test_it_never_gives_away_the_game():
    assert choice("beg", west="AS KS QS JS TS 2S", score=(13, 0)) == "run"


def test_it_does_not_trump_its_partners_winning_card():
    assert choice("stand AH 2H", south="AH", east="2H", north="2S 3S 4S KC TD 5D") == "5D"


def test_it_wins_a_trick_as_cheaply_as_it_can():
    assert choice("stand 7H", south="7H", east="AH 8H 2H 2S 3C 4C") == "8H"


def test_it_keeps_its_ten_from_a_trick_that_is_lost():
    assert choice("stand AH", south="AH", east="TH QH 2C 3C 4C 5C") == "QH"


def test_it_keeps_its_jack_from_being_hanged():
    assert choice("stand AS", south="AS", east="JS KS 2C 3C 4C 5C") == "KS"
