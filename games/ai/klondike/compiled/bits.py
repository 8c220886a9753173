"""Cards by number, from 0 to 51: the place of each one's bit in `games.ai.klondike.bits`."""

import numpy as np

from games.ai.klondike.bits import EMPTY_COLUMN, FIRST_TWINS, KINGS, RANK_WIDTH
from games.ai.klondike.compiled.compiling import compiled

SUITS = tuple(sum(1 << 4 * n + (suit ^ n % 2 * 2) for n in range(14)) for suit in range(4))
"""The bits of each, with the one that a full foundation waits for."""

# A de Bruijn sequence: shifted by each amount, it has different top bits.
_SEQUENCE = 0x03F79D71B4CB0A89
_SHIFTS = np.argsort([(_SEQUENCE << shift) % 2**64 >> 58 for shift in range(64)])


@compiled
def lowest(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return int(_SHIFTS[np.uint64(bits & -bits) * np.uint64(_SEQUENCE) >> np.uint64(58)])


@compiled
def count(bits: int) -> int:
    total = 0
    while bits:
        bits &= bits - 1
        total += 1
    return total


@compiled
def suit_of(card: int) -> int:
    """From 0 to 3. Suits 0 and 1 are one colour."""
    return card & 3 ^ card >> 1 & 2


@compiled
def card_at(height: int, suit: int) -> int:
    """The card that a foundation of this height wants."""
    return RANK_WIDTH * height + (suit ^ (height & 1) << 1)


@compiled
def with_next(card: int) -> int:
    """The bits of a card and of the next in its suit."""
    return 1 << card | 1 << (card + RANK_WIDTH ^ 2)


@compiled
def spot_on(card: int) -> int:
    return 1 << (card & ~1)


@compiled
def spot_under(card: int) -> int:
    return min(spot_on(card) << RANK_WIDTH, EMPTY_COLUMN)


@compiled
def pairs(bits: int) -> int:
    """Both twins of each of these cards, or of each pair that has one of these spots."""
    return ((bits | bits >> 1) & FIRST_TWINS) * 3


@compiled
def fitting(spots: int) -> int:
    return pairs(spots) >> RANK_WIDTH | (KINGS if spots >= EMPTY_COLUMN else 0)
