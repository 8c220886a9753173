"""Positions with one right answer, which club and expert must both find.

West deals and spades are kicked. Play goes south, east, north, west; south and north are partners,
and a score is theirs first. Cards that are not named do not matter.
"""

import pytest

from games.ai.allfours.bots import Level, choose
from tests.games.ai.allfours.sights import facing


@pytest.fixture(params=[Level.CLUB, Level.EXPERT])
def level(request):
    return request.param


@pytest.fixture(params=["classic", "club"])
def move(request, level):
    def move(moves="", **deal):
        return str(choose(facing(moves, rules=request.param, **deal), level, seed=1))

    return move


def test_it_stands_on_high_low_and_jack(move):
    assert move(south="AS JS 2S KS 4H 5C") == "stand"


def test_it_begs_with_no_trump(move):
    assert move(south="AH KH 2H 3D JD 5C") == "beg"


def test_it_stands_on_the_bare_ace_at_thirteen_all(move):
    assert move(south="AS 7H 8H 3D 5D 5C", score=(13, 13)) == "stand"


def test_it_gives_one_to_keep_high_low_and_jack(move):
    assert move("beg", west="AS KS JS 2S 4H 5C") == "give"


def test_it_runs_the_pack_with_no_trump(move):
    assert move("beg", west="AH KH 2H 3D JD 5C") == "run"


def test_it_never_gives_away_the_game(move):
    assert move("beg", west="AS KS QS JS TS 2S", score=(13, 0)) == "run"


def test_it_gives_one_when_high_will_count_it_out_first(move):
    assert move("beg", west="AS 7H 8H 3D 5D 5C", score=(12, 13)) == "give"


def test_it_hangs_the_jack(move):
    hands = {"south": "5H", "east": "6H", "north": "JS", "west": "QS 3S 2H 7H 4C 5D"}
    assert move("stand 5H 6H JS", **hands) == "QS"


def test_it_hangs_a_jack_with_the_ace_when_the_queen_could_be_beaten(move):
    assert move("stand JS", south="JS", east="AS QS 4H 7H 4C 5D") == "AS"


def test_it_rescues_its_partners_jack(move):
    assert move("stand JS QS", south="JS", east="QS", north="AS 3S 4H 7H 4C 5D") == "AS"


def test_it_saves_its_jack_when_last_to_play(move):
    hands = {"south": "KH", "east": "6H", "north": "4H", "west": "JS 2H 7H 4C 5D 8D"}
    assert move("stand KH 6H 4H", **hands) == "JS"


def test_it_saves_its_jack_under_its_partners_ace(move):
    assert move("stand AS 4S", south="AS", east="4S", north="JS 5S 4H 7H 4C 5D") == "JS"


def test_it_keeps_its_jack_from_under_their_ace(move):
    assert move("stand AS", south="AS", east="JS 5S 4H 7H 4C 5D") == "5S"


def test_it_does_not_lead_an_unguarded_jack(move):
    assert move("stand", south="JS 5S 4H 7H 4C 5D") != "JS"


def test_it_gives_a_ten_to_its_partners_sure_trick(move):
    assert move("stand AS 4S", south="AS", east="4S", north="TH 7H 4C 6C 5D 8D") == "TH"


def test_it_gives_a_ten_to_its_partner_when_last_to_play(move):
    hands = {"south": "5H", "east": "AH", "north": "4H", "west": "TH 2H 7H 4C 5D 8D"}
    assert move("stand 5H AH 4H", **hands) == "TH"


def test_it_takes_a_trick_with_its_ten_when_last_to_play(move):
    hands = {"south": "5H", "east": "3H", "north": "8H", "west": "TH 2H 7H 4C 5D 8D"}
    assert move("stand 5H 3H 8H", **hands) == "TH"


def test_it_keeps_its_ten_from_their_trick(move):
    assert move("stand AS", south="AS", east="TH 7H 4C 6C 5D 8D") != "TH"


def test_it_trumps_their_ten(move):
    hands = {"south": "AH", "east": "3H", "north": "TH", "west": "4S 2H 7H 4C 5D 8D"}
    assert move("stand AH 3H TH", **hands) == "4S"


def test_it_does_not_trump_its_partners_winning_card(move):
    hands = {"south": "5H", "east": "AH", "north": "4H", "west": "4S 2H 7H 4C 5D 8D"}
    assert move("stand 5H AH 4H", **hands) in ("2H", "7H")


def test_it_does_not_overtake_its_partners_trump(move):
    hands = {"south": "5S", "east": "QS", "north": "4S", "west": "AS 3S 7H 4C 5D 8D"}
    assert move("stand 5S QS 4S", **hands) == "3S"


def test_it_does_not_waste_the_ace_on_an_empty_trick_while_the_jack_is_out(move):
    hands = {"south": "7H", "east": "3H", "north": "4H", "west": "AS 2H 5H 4C 5D 8D"}
    assert move("stand 7H 3H 4H", **hands) in ("2H", "5H")
