"""Cards as single bits, so that a set of cards is one integer.

Each rank has four bits. Twins, the two cards of one rank and colour, are neighbours, and the
colours change places from rank to rank, so the cards that build on a pair lie four bits below it:

>>> [CARD[1 << n] for n in range(8)]
[AH, AD, AS, AC, 2S, 2C, 2H, 2D]
"""

from collections.abc import Iterable, Iterator

from games.engine.cards import PACK, Card, Rank, Suit

RANK_WIDTH = 4
ALL = (1 << 52) - 1
KINGS = 0b1111 << 48
FIRST_TWINS = ALL // 3


def bit(rank: int, suit: Suit) -> int:
    """Rank 14 is allowed: it is what a full foundation waits for."""
    pair = (rank + suit.is_red) % 2
    twin = suit in (Suit.CLUBS, Suit.DIAMONDS)
    return 1 << (RANK_WIDTH * (rank - 1) + 2 * pair + twin)


BIT = {card: bit(*card) for card in PACK}
CARD = {value: card for card, value in BIT.items()}
NEXT_IN_SUIT = {BIT[card]: bit(card.rank + 1, card.suit) for card in PACK}

# A "spot" is an uncovered card or an empty column. One integer counts them all: a pair of twins
# uses its own two bits for a count of 0 to 2, and empty columns are counted above the kings.
EMPTY_COLUMN = 1 << 52
SPOT_ON = {card: card if card & FIRST_TWINS else card >> 1 for card in CARD}
SPOT_UNDER = {
    value: EMPTY_COLUMN if card.rank is Rank.KING else SPOT_ON[value] << RANK_WIDTH
    for value, card in CARD.items()
}


def uncovered(spots: int) -> int:
    """Both twins of every pair that has a spot."""
    return ((spots | spots >> 1) & FIRST_TWINS) * 3


def fitting(spots: int) -> int:
    """The cards that have a spot to go to."""
    cards = ((spots | spots >> 1) & FIRST_TWINS) * 3 >> RANK_WIDTH
    return cards | KINGS if spots >= EMPTY_COLUMN else cards


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each(cards: int) -> Iterator[int]:
    """The bits that are set, lowest rank first."""
    while cards:
        card = cards & -cards
        cards ^= card
        yield card
