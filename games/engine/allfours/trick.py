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
    def next_seat(self) -> int:
        return right_of(self.leader, len(self.cards))

    def plays(self) -> list[tuple[int, Card]]:
        return [(right_of(self.leader, index), card) for index, card in enumerate(self.cards)]

    def best(self, trumps: Suit) -> Card:
        """The highest trump, or with none the highest card of the suit led."""
        led = self.cards[0].suit
        return max(self.cards, key=lambda c: (c.suit is trumps, c.suit is led, strength(c)))

    def winner(self, trumps: Suit) -> int:
        return right_of(self.leader, self.cards.index(self.best(trumps)))
