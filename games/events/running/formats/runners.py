"""What differs between a knockout, a round robin and a lime: who meets whom, and when it ends.

A format only makes `Tie` rows. Once a tie has both sides, is not before its time, and neither
side is at a table, `advancing` calls it and sees it to a result.
"""

from datetime import datetime
from typing import Protocol

from games.events.models import Event, Format, Tie
from games.events.running.formats import knockout, round_robin
from games.events.running.formats.lime import runner as lime


class Runner(Protocol):
    """A format's module. Each function is called while the event is held, and it is then saved."""

    def start(self, event: Event) -> None:
        """Make the draw, or raise `Refused`. The event has its `started_at` already."""

    def arrange(self, event: Event) -> bool:
        """Make any ties that can now be made. It is called again until it changes nothing."""

    def follow(self, event: Event, tie: Tie) -> None:
        """Act on a result, once, in the transaction that first writes it."""

    def places(self, event: Event) -> dict[int, int] | None:
        """Each entry's place by its number, or None if there is more to come.

        It is asked only when every tie is decided.
        """

    def next_look(self, event: Event) -> datetime | None:
        """A time to come at which `arrange` or `places` will have a new answer."""


RUNNERS: dict[str, Runner] = {
    Format.KNOCKOUT: knockout,
    Format.ROUND_ROBIN: round_robin,
    Format.LIME: lime,
}
