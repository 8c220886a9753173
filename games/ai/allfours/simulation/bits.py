"""Cards as numbers, and sets of cards as 64-bit masks.

A card's number is 16 times its suit plus its rank, from 0 for the two to 12 for the ace. Suits are
renumbered so that the one that is, or may become, trumps is 0.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.allfours.counting import CARD_POINTS
from games.engine.allfours.trick import strength
from games.engine.cards import PACK, Card, Suit

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

TEN, JACK, QUEEN, KING, ACE = range(8, 13)
TRUMPS = (1 << 13) - 1
SHIFTS = 16 * np.arange(4)
SUITS = TRUMPS << SHIFTS
ALL = int(SUITS.sum())
TWOS = int((1 << SHIFTS).sum())
TENS = TWOS << TEN
SIDE = ALL ^ TRUMPS
BEATING: Ints = SUITS.repeat(16) & -(2 << np.arange(64)) | TRUMPS * (np.arange(64) >= 16)
"""For each card, those that would take a trick from it."""
_SUIT_NUMBERS = {suit: index for index, suit in enumerate(Suit)}


def suit_number(suit: Suit, trumps: Suit) -> int:
    return _SUIT_NUMBERS[suit] ^ _SUIT_NUMBERS[trumps]


def number(card: Card, trumps: Suit) -> int:
    return 16 * suit_number(card.suit, trumps) + strength(card) - 2


def mask(cards: Iterable[Card], trumps: Suit) -> int:
    return sum(1 << number(card, trumps) for card in cards)


CARDS = {number(card, Suit.SPADES): card for card in PACK}
POINTS = np.array([CARD_POINTS.get(CARDS[n].rank, 0) if n in CARDS else 0 for n in range(64)])


def size(masks: Ints) -> NDArray[np.uint8]:
    sizes: NDArray[np.uint8] = np.bitwise_count(masks)
    return sizes


_HONOURS = TWOS << np.arange(TEN, ACE + 1)[:, None]


def card_points(masks: Ints) -> Floats:
    """What the cards of each mask count towards Game."""
    return POINTS[TEN : ACE + 1].astype(np.float32) @ size(masks & _HONOURS)


def gathered(cards: Ints) -> Ints:
    """The mask of the cards along the last axis."""
    masks: Ints = (1 << cards).sum(axis=-1)
    return masks


def spread(masks: Ints) -> Bools:
    """A row of 64 flags for each mask."""
    octets = masks.astype("<i8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").view(np.bool_).reshape(-1, 64)


def by_suit(masks: Ints) -> Ints:
    """Each mask as four of 13 bits, along a new last axis."""
    return (masks[..., None] >> SHIFTS) & TRUMPS


def with_trumps(masks: Ints, suit: Ints | int) -> Ints:
    """The same cards, renumbered so that `suit` is 0."""
    shifts = 16 * (np.arange(4) ^ np.expand_dims(suit, -1))
    renumbered: Ints = (by_suit(masks) << shifts).sum(axis=-1)
    return renumbered


def lowest(masks: Ints) -> Ints:
    """The bit of the lowest trump, or a bit above the ace's if there is none."""
    trumps = masks & TRUMPS | (TRUMPS + 1)
    return trumps & -trumps


_ABOVE: Ints = np.array([TRUMPS & -(1 << suit.bit_length()) for suit in range(TRUMPS + 1)])


def above(masks: Ints) -> Ints:
    """Every trump higher than all of these."""
    return _ABOVE.take(masks & TRUMPS)


def below(masks: Ints) -> Ints:
    """Every trump lower than all of these."""
    return lowest(masks) - 1


_UNDER_TOP = np.array([(1 << suit.bit_length()) - 1 >> 1 for suit in range(TRUMPS + 1)], np.uint16)


def under_tops(masks: Ints) -> Ints:
    """In each suit, every card lower than the highest of these."""
    return _UNDER_TOP.take(masks.view(np.uint16)).view(np.int64)


def tops(masks: Ints) -> Ints:
    """The highest of these in each suit."""
    return masks & ~under_tops(masks)


def lowest_ranked(masks: Ints) -> Ints:
    """Those of the lowest rank, whatever their suits."""
    return masks & TWOS * lowest(_ranks(masks))


def highest_ranked(masks: Ints) -> Ints:
    return masks & TWOS * tops(_ranks(masks))


def _ranks(masks: Ints) -> Ints:
    halves = masks | masks >> 32
    return (halves | halves >> 16) & TRUMPS


def first_card(masks: Ints) -> Ints:
    """The lowest card number in each mask."""
    return size((masks & -masks) - 1).astype(np.int64)
