"""Habits of `club` that are matters of taste. Those that are not are among the obvious plays."""

from games.ai.allfours import club
from tests.games.ai.allfours.sights import facing


def move(moves, **deal):
    return str(club.choose(facing(moves, **deal)))


def test_it_leads_low_from_a_short_suit_but_keeps_a_tens_guard():
    assert move("stand", south="TH 2H 3C 4C 5C 8D") == "8D"


def test_it_trumps_with_a_bare_jack_third_in_hand_but_keeps_a_guarded_one():
    hands = {"south": "5H", "east": "6H"}
    assert move("stand 5H 6H", north="JS 2H 3H 4C 5C 8D", **hands) == "JS"
    assert move("stand 5H 6H", north="JS 3S 2H 4C 5C 8D", **hands) == "2H"


def test_it_goes_after_a_ten_with_a_small_trump_and_keeps_the_ace_for_the_jack():
    assert move("stand TH", south="TH", east="AS 4S 2H 4C 5C 8D") == "4S"


def test_it_goes_ahead_with_a_ten_second_in_hand():
    assert move("stand 5H", south="5H", east="TH 2H 3C 4C 5C 8D") == "TH"
