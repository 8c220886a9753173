"""The 52 cards, and how they are written."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple

from games.engine.malformed import Malformed, quote
from games.engine.words import CARD_NAMES, Translate, gettext_noop


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    CLUBS = "C"
    DIAMONDS = "D"

    @property
    def is_red(self) -> bool:
        return self in "HD"

    def describe(self, translate: Translate = str) -> str:
        return translate(_SUIT_NAMES[self])


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return "A23456789TJQK"[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return str(self)

    def describe(self, translate: Translate = str) -> str:
        """Name the card in words.

        >>> parse_card("10♦").describe()
        'ten of diamonds'
        """
        return translate(CARD_NAMES[str(self)])


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in Rank)

_SUIT_NAMES = {
    Suit.SPADES: gettext_noop("spades"),
    Suit.HEARTS: gettext_noop("hearts"),
    Suit.CLUBS: gettext_noop("clubs"),
    Suit.DIAMONDS: gettext_noop("diamonds"),
}
_BY_CODE = {str(card): card for card in PACK}
_CODES = {card: str(card) for card in PACK}
# Phones add a variation selector after a suit sign to draw it as an emoji.
_SIGNS = str.maketrans("♠♤♥♡♣♧♦♢", "SSHHCCDD", "\ufe0e\ufe0f ")


def parse_card(text: object) -> Card:
    """Read a card as people type it.

    >>> parse_card("TD"), parse_card("10d"), parse_card("10♦")
    (TD, TD, TD)
    """
    if isinstance(text, str):
        card = _BY_CODE.get(text.strip().upper().translate(_SIGNS).replace("10", "T"))
        if card:
            return card
    raise Malformed(
        gettext_noop("%(text)s is not a card. Write rank then suit, as in AS, TD or 7H."),
        text=quote(text),
    )


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join([_CODES[card] for card in cards])


def read_cards(text: str) -> Cards:
    """Read what `write_cards` wrote. Use `parse_card` for what a person wrote."""
    return tuple([_BY_CODE[code] for code in text.split()])


def check_pack(cards: Iterable[Card]) -> None:
    """Refuse anything but each of the 52 cards once, naming the cards at fault."""
    counts = Counter(cards)
    doubled = write_cards(card for card in PACK if counts[card] > 1)
    missing = write_cards(card for card in PACK if not counts[card])
    if doubled and missing:
        message = gettext_noop("The pack has more than one %(doubled)s, and lacks %(missing)s.")
    elif doubled:
        message = gettext_noop("The pack has more than one %(doubled)s.")
    elif missing:
        message = gettext_noop("The pack lacks %(missing)s.")
    else:
        return
    raise Malformed(message, doubled=doubled, missing=missing)
