"""The one place that every ending passes through, on its way to those who listen for it.

A listener runs in the ending's own transaction, so no crash can come between the two. One that
fails is undone alone, and is noted in that transaction to be tried again until it succeeds.
"""

import logging
from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from django.db import transaction

from games.models import UnheardEnding
from games.transactions import writing

RETRIED_AT_A_TIME = 50

logger = logging.getLogger(__name__)


class How(StrEnum):
    PLAYED = auto()
    """To its end, or until one side gave up."""
    ABANDONED = auto()
    """With no result, as when its table is closed."""
    VOIDED = auto()
    RESTORED = auto()
    """No longer void."""


class Ending(NamedTuple):
    pk: int
    """The game's or the match's, which may since have been deleted."""
    how: How
    is_late: bool = False
    """It is being told again, so later endings may have been heard before it."""


Listener = Callable[[Ending], None]


class Endings:
    """Those of one kind of thing. `cardsite.wiring` names the listeners."""

    def __init__(self, of: str) -> None:
        self._of = of
        self.listeners: dict[str, Listener] = {}
        """A name is stored with what its listener has yet to hear, so it must not change."""

    def tell(self, pk: int, how: How, is_late: bool = False) -> None:
        """Call it in the transaction that makes the ending."""
        for name in self.listeners:
            if not self._is_heard(name, Ending(pk, how, is_late)):
                UnheardEnding.objects.create(of=self._of, listener=name, subject=pk, how=how)

    def tell_again(self) -> None:
        unheard = UnheardEnding.objects.filter(of=self._of, listener__in=self.listeners)
        for row in unheard.order_by("tries", "pk")[:RETRIED_AT_A_TIME]:
            with writing():
                # Of several processes, only one finds the row to delete.
                if not unheard.filter(pk=row.pk).delete()[0]:
                    continue
                if not self._is_heard(row.listener, Ending(row.subject, How(row.how), True)):
                    row.tries += 1
                    row.save(force_insert=True)

    def _is_heard(self, name: str, ending: Ending) -> bool:
        try:
            with transaction.atomic():
                self.listeners[name](ending)
        except Exception:
            logger.exception("%s failed at the end of %s %s", name, self._of, ending.pk)
            return False
        return True


of_games = Endings("game")
