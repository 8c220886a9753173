"""What both games give to the list of a player's unfinished games."""

from datetime import datetime
from typing import NamedTuple

from accounts.refusals import Refused
from games.models import Kind


class Unfinished(NamedTuple):
    url: str
    dismiss_url: str
    """Empty if others depend on the seat, so that it cannot be given up from a list."""
    kind: Kind
    rules: str
    facts: list[str]
    played_at: datetime
    cards: str
    """Two that everyone at the game can see, for `illustration`. They tell like rows apart."""
    warning: str = ""


class MustAsk(Refused):
    """Dismissing would cost what the message says. Sending `key` back agrees to just that."""

    def __init__(self, cost: str, key: str) -> None:
        super().__init__(cost)
        self.key = key
