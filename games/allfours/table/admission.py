"""Who may sit at a table, where a higher part of the site has a say. A move never asks."""

from collections.abc import Callable

from accounts.refusals import NotAllowed
from games.allfours.models import Table

checks: list[Callable[[Table, int | None], str]] = []
"""Each says why a user may not sit at a table, or nothing. `None` stands for any stranger."""

doors: list[Callable[[Table], tuple[str, str] | None]] = []
"""Each may give a label and an address for where someone who is kept out can ask to be let in."""


def why_not(table: Table, user_id: int | None) -> str:
    """A table in the lobby is open to all: one that is not cannot be listed."""
    reasons = () if table.public else (ask(table, user_id) for ask in checks)
    return next(filter(None, reasons), "")


def door_to(table: Table) -> tuple[str, str] | None:
    return next(filter(None, (ask(table) for ask in doors)), None)


def require(table: Table, user_id: int) -> None:
    if why := why_not(table, user_id):
        raise NotAllowed(why)
