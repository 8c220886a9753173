from django.utils import translation

from games.engine.cards import parse_card
from games.klondike.display.instructions import short_name


def test_a_card_keeps_its_rank_before_its_suit_in_a_right_to_left_sentence():
    with translation.override("ar"):
        assert short_name(parse_card("7H")) == "\u20667♥\u2069"
    with translation.override("ky"):
        assert short_name(parse_card("7H")) == "7♥"
