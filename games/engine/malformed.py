"""The error for input that cannot be read at all."""

import json

from games.engine.words import Translate


class Malformed(ValueError):
    """Not a card, a move, a set of rules or a record. Compare `IllegalMove`."""

    def __init__(self, message: str, **details: object) -> None:
        self.message = message
        self.details = details
        super().__init__(self.describe())

    def describe(self, translate: Translate = str) -> str:
        return translate(self.message) % self.details


def quote(value: object, limit: int = 40) -> str:
    """Echo a piece of bad input in an error, kept short and printable."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= limit else text[: limit - 1] + "…"
