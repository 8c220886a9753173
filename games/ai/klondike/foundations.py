"""What follows from the heights of the four foundations."""

from functools import cache
from typing import NamedTuple

from games.ai.klondike.bits import bit
from games.engine.klondike.position import SUITS

FULL = sum(bit(14, suit) for suit in SUITS)
_SUIT_MASKS = [sum(bit(rank, suit) for rank in range(1, 15)) for suit in SUITS]


class Foundations(NamedTuple):
    home: int
    safe: int
    """The wanted cards that no win needs in a column."""
    returnable: int
    """The top cards that it could be worth taking back."""


@cache
def foundations(wanted: int, take_back: bool) -> Foundations:
    """Describe the foundations that want these four cards next."""
    ranks = [((wanted & cards).bit_length() + 3) // 4 for cards in _SUIT_MASKS]
    home = safe = returnable = 0
    for n, cards in enumerate(_SUIT_MASKS):
        # The suits alternate in colour. These are Blake and Gent's rules, arXiv 1906.12314.
        opposite, alike = min(ranks[n - 1], ranks[n - 3]) - 1, ranks[n - 2] - 1
        highest_safe = min(opposite + 2, alike + 3)
        if not take_back:
            highest_safe = max(highest_safe, opposite + 1)
        played = cards & ((wanted & cards) - 1)
        home |= played
        if ranks[n] <= highest_safe:
            safe |= wanted & cards
        elif take_back and ranks[n] - 1 > highest_safe:
            returnable |= 1 << played.bit_length() - 1
    return Foundations(home, safe, returnable)
