"""What a player can do, and how it is written."""

from enum import Enum, StrEnum
from typing import NamedTuple

from games.engine.cards import Card, parse_card
from games.engine.malformed import Malformed, quote
from games.engine.words import gettext_noop


class Pile(StrEnum):
    """Where cards lie. The seven columns are `COLUMNS`."""

    STOCK = "S"
    WASTE = "W"
    FOUNDATION = "F"
    COLUMN_1 = "1"
    COLUMN_2 = "2"
    COLUMN_3 = "3"
    COLUMN_4 = "4"
    COLUMN_5 = "5"
    COLUMN_6 = "6"
    COLUMN_7 = "7"


COLUMNS = tuple(Pile(str(number)) for number in range(1, 8))


class Action(StrEnum):
    DRAW = "draw"
    RECYCLE = "recycle"
    UNDO = "undo"
    REDO = "redo"


class Transfer(NamedTuple):
    """A card, with any cards on it, goes to its foundation or to a column."""

    card: Card
    to: Pile

    def __str__(self) -> str:
        return f"{self.card}>{self.to}"

    def __repr__(self) -> str:
        return str(self)


Move = Action | Transfer


class Refusal(Enum):
    OVER = gettext_noop("This game is over.")
    STOCK_EMPTY = gettext_noop("The stock is empty.")
    STOCK_NOT_EMPTY = gettext_noop("Draw the rest of the stock before turning the waste over.")
    WASTE_EMPTY = gettext_noop("There are no cards in the waste to turn over.")
    NO_PASS_LEFT = gettext_noop("You have no passes through the stock left.")
    OUT_OF_REACH = gettext_noop("The %(card)s is not free to move.")
    ALREADY_THERE = gettext_noop("The %(card)s is already there.")
    NO_TAKE_BACK = gettext_noop("In this game a card stays on its foundation.")
    COVERED = gettext_noop("Move the cards off the %(card)s before it goes to a foundation.")
    NOT_NEXT = gettext_noop("That foundation needs the %(needed)s next.")
    KINGS_ONLY = gettext_noop("Only a king goes to an empty column.")
    DOES_NOT_BUILD = gettext_noop(
        "The %(card)s does not go on the %(base)s: columns build down in alternating colours."
    )
    NOTHING_TO_UNDO = gettext_noop("There is nothing to undo.")
    NOTHING_TO_REDO = gettext_noop("There is nothing to redo.")


_ACTIONS = {action.value: action for action in Action}
_TARGETS = {pile.lower(): pile for pile in (Pile.FOUNDATION, *COLUMNS)}


def parse_move(text: object) -> Move:
    """Read a move as people type it.

    >>> parse_move("10♥ > f"), str(parse_move("Draw"))
    (TH>F, 'draw')
    """
    if isinstance(text, str):
        card, arrow, to = (part.strip() for part in text.lower().partition(">"))
        if not arrow and card in _ACTIONS:
            return _ACTIONS[card]
        if to in _TARGETS:
            return Transfer(parse_card(card), _TARGETS[to])
    raise Malformed(
        gettext_noop(
            "%(text)s is not a Klondike move. Write draw, recycle, undo, redo, "
            "or a card and where it goes, as in AS>F or 4C>3."
        ),
        text=quote(text),
    )
