"""The parts of a board that had blanks for names can still be drawn."""

from importlib import import_module

import pytest

from games.engine.allfours.story import Event, Happening
from games.engine.cards import parse_card

pytestmark = pytest.mark.filterwarnings("ignore:.* is an old name")


def test_a_seat_a_card_and_a_sentence_have_their_blanks():
    pieces, blanks = import_module("games.allfours.pieces"), import_module("games.drawing").BLANKS
    seat = pieces.seat_at(pieces.Place(1, "", False, False, True, 30, 6, None), 0)
    assert seat.startswith('<div class="seat east turn"')
    assert f"<bdi>{blanks[1]}</bdi>" in seat
    assert f'data-due="{blanks[4]}" data-seconds="30"' in seat
    card = pieces.card_at(pieces.Spot(2, parse_card("JH"), True, True, False), 0)
    assert f'aria-label="{blanks[2]}: jack of hearts"' in card
    assert pieces.told_to(Event(Happening.BEG, 3), 0) == f"{blanks[3]} begged."
