"""A trick, or lift: one card from each player."""

from typing import NamedTuple

from games.engine.allfours.seats import right_of
from games.engine.cards import Card, Cards, Rank, Suit


def strength(card: Card) -> int:
    """The ace is high."""
    return 14 if card.rank is Rank.ACE else card.rank


class Trick(NamedTuple):
    leader: int
    cards: Cards = ()

    @property
    def players(self) -> int:
        return 4

    @property
    def next_seat(self) -> int:
        return self._seat_at(len(self.cards))

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.players

    def with_card(self, card: Card) -> "Trick":
        return type(self)(self.leader, (*self.cards, card))

    def plays(self) -> list[tuple[int, Card]]:
        return [(self._seat_at(index), card) for index, card in enumerate(self.cards)]

    def best(self, trumps: Suit) -> Card:
        """The highest trump, or with none the highest card of the suit led."""
        led = self.cards[0].suit
        return max(self.cards, key=lambda c: (c.suit is trumps, c.suit is led, strength(c)))

    def winner(self, trumps: Suit) -> int:
        return self._seat_at(self.cards.index(self.best(trumps)))

    def _seat_at(self, index: int) -> int:
        return right_of(self.leader, index, self.players)


class TrickForTwo(Trick):
    """A class, not a third field, so that every trick unpacks as a pair."""

    __slots__ = ()

    @property
    def players(self) -> int:
        return 2


TRICK_FOR: dict[int, type[Trick]] = {4: Trick, 2: TrickForTwo}
"""By the number of players."""
