"""What a reserved table is played for. It is kept on the table, so a board needs no query."""

from datetime import UTC, datetime
from typing import NamedTuple

from games.allfours.models import Table
from games.engine.fields import Json


class Occasion(NamedTuple):
    title: str = ""
    url: str = ""
    """The page that its players go back to."""
    ready_by: datetime | None = None
    """When a side that is not ready loses by walkover."""
    next_url: str = ""
    """Gives a fragment that tells a player what follows the match. A button in it may post the
    page's `onward-form`."""
    is_corrected: bool = False
    """Whoever reserved it has changed the result since, so its own no longer stands."""

    @classmethod
    def of(cls, table: Table) -> "Occasion":
        stored = table.occasion
        if not stored:
            return NO_OCCASION
        ready_by = stored["ready_by"] and datetime.fromtimestamp(stored["ready_by"], UTC)
        return cls(**stored | {"ready_by": ready_by})

    def as_stored(self) -> Json:
        return self._asdict() | {"ready_by": self.ready_by and self.ready_by.timestamp()}


NO_OCCASION = Occasion()
