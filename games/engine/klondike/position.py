"""Where the 52 cards lie."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import Card, Cards, Rank, Suit, check_pack

SUITS = tuple(Suit)


class Column(NamedTuple):
    down: Cards
    up: Cards


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[Column, ...]
    stock: Cards
    """The next card to be drawn is first."""
    waste: Cards = ()
    """The top card is last."""
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    """How many cards are home, in the order of `SUITS`."""
    recycles: int = 0

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.cards_home == 52

    @property
    def hides_a_column_card(self) -> bool:
        return any(column.down for column in self.columns)

    def height(self, suit: Suit) -> int:
        return self.foundations[SUITS.index(suit)]

    def foundation(self, suit: Suit) -> Cards:
        return tuple(Card(Rank(rank), suit) for rank in range(1, self.height(suit) + 1))


def lay_out(pack: Cards) -> Position:
    """Lay out a pack: column by column, each with its face-up card last, then the stock."""
    check_pack(pack)
    columns = []
    for size in range(1, 8):
        cards, pack = pack[:size], pack[size:]
        columns.append(Column(down=cards[:-1], up=cards[-1:]))
    return Position(columns=tuple(columns), stock=pack)
