"""Deals drawn as text, as PySolFC's tools and Klondike-Solver print them."""

import re
from dataclasses import dataclass, field

from games.engine.cards import parse_card
from games.engine.fields import Json
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop

NOT_AS_DEALT = gettext_noop("A layout must be as dealt, with no card home or in the waste.")

_STOCK_SIZE = 24
_BULLET = re.compile(r"^(?:[-*•]|[1-7][.)]) ")
_WORD = re.compile(r"(?:< ?|-)?[^ ,;|<>-]+(?: ?>)?")
_MARKS = "<>- "
_PUNCTUATION = ' *."“”'


@dataclass
class Layout:
    """A line `Talon: 4H AC ...` and a line for each column, as they are gathered."""

    stock: list[str] | None = None
    columns: list[list[str]] = field(default_factory=list)
    has_foundations: bool = False
    is_played: bool = False

    @property
    def is_whole(self) -> bool:
        return self.stock is not None and len(self.columns) == 7

    @property
    def is_begun(self) -> bool:
        """One line of cards is not enough: it may be a remark, such as a first move."""
        return self.stock is not None or len(self.columns) > 1

    def take(self, line: str) -> bool:
        """Add the line, unless it is no part of a layout or belongs to the next one."""
        label, _, text = _BULLET.sub("", line).rpartition(":")
        label = label.strip(_PUNCTUATION).lower()
        # Klondike-Solver writes the waste, then the stock between arrows.
        waste, _, cards = text.replace("<==", "").rpartition("==>")
        words = _WORD.findall(cards.strip(_PUNCTUATION))
        if self._is_stock(label, words):
            if self.stock is not None:
                return False
            self.stock = words
            self.is_played |= bool(waste.strip())
        elif label in ("foundation", "foundations") and not self.has_foundations:
            self.has_foundations = True
            homes = text.replace(",", " ").split()
            self.is_played |= any(not home.endswith(("-0", "-")) for home in homes)
        elif not _are_cards(words) or self._is_remark(label):
            return False
        elif label == "waste":
            self.is_played = True
        elif self.stock and not self.columns and len(self.stock + words) <= _STOCK_SIZE:
            # Mail wraps the long line.
            self.stock += words
        elif len(self.columns) < 7:
            self.columns.append(words)
        else:
            return False
        return True

    def _is_stock(self, label: str, words: list[str]) -> bool:
        if label.endswith("talon") and _are_cards(words):
            return True
        # Klondike-Solver's other style numbers the piles, with the stock after the columns.
        is_named = label in ("talon", "stock") or (label == "8" and len(self.columns) == 7)
        return is_named and (not words or any(map(_is_card, _bare(words))))

    def _is_remark(self, label: str) -> bool:
        is_column_due = self.stock is not None or label[-1:].isdigit()
        return "move" in label or (len(label.split()) > 2 and not is_column_due)

    def deal(self) -> Json:
        if self.is_played:
            raise Malformed(NOT_AS_DEALT)
        if self.stock is None:
            raise Malformed(gettext_noop('This layout has no line that starts "Talon:".'))
        columns = _face_up_last(self.columns)
        if [len(column) for column in columns] == [7, 6, 5, 4, 3, 2, 1]:
            columns = columns[::-1]
        return {"tableau": [_bare(column) for column in columns], "stock": _bare(self.stock)}


def case_marks_hidden(columns: list[list[str]]) -> bool:
    """Whether each column's last card, and no other, has its suit in upper case."""
    return len(columns) == 7 and all(
        column and column[-1][-1:].isupper() and all(card[-1:].islower() for card in column[:-1])
        for column in columns
    )


def turned_by_case(columns: list[list[str]]) -> list[list[str]]:
    """The columns, turned round if their letter case shows that the face-up card is first."""
    turned = [column[::-1] for column in columns]
    return turned if case_marks_hidden(turned) else columns


def _face_up_last(columns: list[list[str]]) -> list[list[str]]:
    if not any(_is_hidden(word) for column in columns for word in column):
        return turned_by_case(columns)
    is_turned = any(_starts_face_up(column) for column in columns)
    for number, column in enumerate(columns, 1):
        is_odd_one_out = is_turned and len(column) > 1 and not _starts_face_up(column)
        face_up = [at for at, word in enumerate(column) if not _is_hidden(word)]
        if is_odd_one_out or (len(face_up) == 1 and 0 < face_up[0] < len(column) - 1):
            raise Malformed(
                gettext_noop(
                    "Column %(number)s leaves it in doubt which card is face up. Put <> round "
                    "every hidden card, and the face-up card at the same end of each column."
                ),
                number=number,
            )
    return [column[::-1] for column in columns] if is_turned else columns


def _starts_face_up(column: list[str]) -> bool:
    return _is_hidden(column[-1]) and not _is_hidden(column[0])


def _is_hidden(word: str) -> bool:
    return word != word.strip(_MARKS)


def _bare(words: list[str]) -> list[str]:
    return [word.strip(_MARKS) for word in words]


def _are_cards(words: list[str]) -> bool:
    """Most of them will do, so that a mistyped card is named and not taken for prose."""
    cards = sum(map(_is_card, _bare(words)))
    return 2 * cards > len(words) or (cards > 0 and words[0].startswith("<"))


def _is_card(word: str) -> bool:
    try:
        parse_card(word)
    except Malformed:
        return False
    return True
