"""Features of what the other seats probably hold, to judge by the cards that they passed over."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.ai.allfours.simulation.bits import (
    BEATING,
    JACK,
    SIDE,
    SUITS,
    TEN,
    TENS,
    TRUMPS,
    Ints,
    size,
)
from games.ai.allfours.simulation.hands import Hands

_KINDS = np.array([TRUMPS, BEATING[JACK], 1 << JACK, 1 << TEN, SIDE & TENS])[:, None, None]


class Tells:
    """Each array has a row for the next seat, for partner and for the last seat."""

    def __init__(self, hands: Hands, unseen: Ints, played: Ints, voids: Ints) -> None:
        self._hands, self._played = hands, played
        self._denied = hands.round_the_table(hands.denied)[1:]
        self._likely = unseen & ~(voids | self._denied)
        left = np.float32(hands.tricks_left)
        # The chance that the seat holds any one of its likely cards.
        self._each = left / np.maximum(size(self._likely), left)

    def of_seats(self) -> Iterator[NDArray[Any]]:
        hands, likely = self._hands, self._likely
        counts = size(likely & _KINDS)
        yield (counts > 0).reshape(-1, len(hands))
        yield (counts * self._each).reshape(-1, len(hands))
        # One who plays a card that they had denied does not go by rules of thumb.
        surprises = size(self._played & self._denied)
        yield from (surprises > 0, surprises > 1, self._each)
        yield self._played & BEATING[JACK] > 0
        if hands.place:
            yield np.exp(size(likely & hands.led) * -self._each)
            yield size(likely & hands.led & TENS) * self._each

    def of_cards(self, cards: Ints, rows: Ints) -> Iterator[NDArray[Any]]:
        hands, suit = self._hands, SUITS[cards >> 4]
        likely, each = self._likely.take(rows, 1), self._each.take(rows, 1)
        best = np.where(hands.beats_best(cards, rows), cards, hands.best[rows])
        beating = likely & BEATING[best if hands.place else cards]
        yield np.exp(size(beating & SIDE) * -each)
        yield np.exp(size(beating & TRUMPS) * -each)
        yield np.exp(size(likely & suit) * -each)
        yield size(likely & suit & TENS) * each
        yield self._played.take(rows, 1) & suit > 0
        yield beating >> JACK & 1
