"""What a card stands to win or lose in this trick, worked out roughly for the network.

It could learn these sums from the plainer features, but only from far more hands.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.ai.allfours.simulation.bits import JACK, POINTS, SUITS, TEN, TRUMPS, TWOS, Ints, size
from games.ai.allfours.simulation.hands import Hands

_HIGHER = SUITS[np.arange(64) >> 4] & -(2 << np.arange(64))
_OVERTRUMPS = TRUMPS * (np.arange(64) >= 16)
_OPPONENTS_TO_COME: tuple[list[int], ...] = ([], [0], [0], [0, 2])
"""By how many are still to play, the rows of `voids` that belong to opponents among them."""


def prospects(
    hands: Hands, cards: Ints, rows: Ints, hand: Ints, unseen: Ints, voids: Ints
) -> Iterator[NDArray[Any]]:
    """Features of each option. `rows` gives its row in `hands` and in the last three arguments."""
    best, is_ours = cards, np.ones(len(cards), np.bool_)
    if hands.place:
        beats = hands.beats_best(cards, rows)
        best = np.where(beats, cards, hands.best[rows])
        is_ours = beats | (hands.winner == hands.turn ^ 2)[rows]
    higher, trumps = _threats(hands, best, rows, unseen, voids)
    # An opponent who could trump does so only when it pays.
    safe, likely = is_ours * np.exp(-higher - trumps), is_ours * np.exp(-higher - trumps / 4)
    yield from (is_ours, safe, likely, safe == 1)

    has_jack = (hands.trick[rows] >> JACK & 1) | (cards == JACK)
    yield from (has_jack * (2 * safe - 1), has_jack * is_ours, (cards == JACK) * safe)
    hunts = (cards > JACK) & (cards < 16) & (unseen >> JACK & 1 > 0)[rows]
    yield from (hunts, hunts * safe)

    stake = hands.stake[rows] + POINTS[cards]
    yield from (stake * (likely + safe - 1) / 10, POINTS[cards] * likely / 5)
    margin = ((hands.taken[:, 0] - hands.taken[:, 1]) * (1 - 2 * (hands.turn & 1)))[rows]
    in_doubt = _points_in_doubt(hands, hand, unseen)[rows]
    won, lost = np.tanh((margin + stake) / in_doubt), np.tanh((margin - stake) / in_doubt)
    yield from ((won - lost) * (likely + safe - 1), won - lost)


def _threats(
    hands: Hands, best: Ints, rows: Ints, unseen: Ints, voids: Ints
) -> tuple[NDArray[Any], NDArray[Any]]:
    """How many higher cards, and how many trumps, the opponents to come can be expected to hold."""
    each = (hands.tricks_left / size(unseen)).astype(np.float32)[rows]
    theirs = (unseen & ~voids[_OPPONENTS_TO_COME[hands.to_come]]).take(rows, 1)
    higher, trumps = (size(theirs & beating[best]).sum(0) for beating in (_HIGHER, _OVERTRUMPS))
    return each * higher.astype(np.float32), each * trumps.astype(np.float32)


def _points_in_doubt(hands: Hands, hand: Ints, unseen: Ints) -> NDArray[Any]:
    """About how far the lead for Game may yet swing."""
    in_other_hands = hands.held_by_others / size(unseen)
    tens = size(hand & TWOS << TEN) + in_other_hands * size(unseen & TWOS << TEN)
    swing: NDArray[Any] = 5 * tens + 2 * hands.tricks_left
    return swing
