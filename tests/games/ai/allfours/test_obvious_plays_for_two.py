"""Positions for two with one right answer, which club and expert must both find.

East deals and spades are kicked. South leads, and a score is south's first.
"""

from itertools import product

import pytest

from games.ai.allfours.bots import Level, choose
from tests.games.ai.allfours.sights import facing


@pytest.fixture(params=product([Level.CLUB, Level.EXPERT], ["classic", "club"]), ids="-".join)
def move(request):
    level, rules = request.param

    def move(moves="", **deal):
        return str(choose(facing(moves, rules=rules, players=2, **deal), level, seed=1))

    return move


def test_it_stands_on_high_low_and_jack(move):
    assert move(south="AS JS 2S KS 4H 5C") == "stand"


def test_it_begs_with_no_trump(move):
    assert move(south="AH KH 2H 3D JD 5C") == "beg"


def test_it_stands_on_the_bare_ace_at_thirteen_all(move):
    assert move(south="AS 7H 8H 3D 5D 5C", score=(13, 13)) == "stand"


def test_it_gives_one_to_keep_high_low_and_jack(move):
    assert move("beg", east="AS KS JS 2S 4H 5C") == "give"


def test_it_never_gives_away_the_game(move):
    assert move("beg", east="AS KS QS JS TS 2S", score=(13, 0)) == "run"


def test_it_hangs_the_jack(move):
    assert move("stand JS", south="JS", east="QS 3S 2H 7H 4C 5D") == "QS"


def test_it_brings_a_bare_jack_home_by_trumping(move):
    assert move("stand KH", south="KH", east="JS 2H 7H 4C 5D 8D") == "JS"


def test_it_keeps_its_jack_from_under_their_ace(move):
    assert move("stand AS", south="AS", east="JS 5S 4H 7H 4C 5D") == "5S"


def test_it_takes_a_trick_with_its_ten(move):
    assert move("stand 5H", south="5H", east="TH 2H 7H 4C 5D 8D") == "TH"


def test_it_keeps_its_ten_from_their_trick(move):
    assert move("stand AS", south="AS", east="TH 7H 4C 6C 5D 8D") != "TH"


def test_it_trumps_their_ten(move):
    assert move("stand TH", south="TH", east="4S 2H 7H 4C 5D 8D") == "4S"
