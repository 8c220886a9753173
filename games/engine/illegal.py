"""The error for a move that can be read, but that the rules forbid."""

from enum import Enum

from games.engine.cards import Card, Suit
from games.engine.words import Translate


class IllegalMove(Exception):
    """`reason` is a member of a game's `Refusal`, whose value is the sentence to show.

    A refusal may depend only on what the player can see.
    """

    def __init__(self, reason: Enum, **details: Card | Suit) -> None:
        self.reason = reason
        self.details = details
        super().__init__(self.describe())

    def describe(self, translate: Translate = str) -> str:
        names = {key: value.describe(translate) for key, value in self.details.items()}
        return translate(self.reason.value) % names
