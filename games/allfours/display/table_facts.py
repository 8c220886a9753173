"""What a board may know of its table. The row itself leads to the game, and so to every hand."""

from functools import partial
from typing import NamedTuple
from zlib import crc32

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.allfours.display import narration
from games.allfours.models import Table
from games.allfours.table.occasion import NO_OCCASION, Occasion
from games.board_templates import Context
from games.engine.allfours.rules import Rules


class TableFacts(NamedTuple):
    public_id: str
    url: str
    code: str | None
    stamp: int
    rules: Rules
    rated: bool
    public: bool
    spectators: bool
    signs: bool
    by_hand: bool
    best_of: int
    turn_seconds: int
    queue: str
    practice: bool
    reserved: bool = False
    plays_all: bool = False
    occasion: Occasion = NO_OCCASION

    @classmethod
    def of(cls, table: Table, rules: Rules) -> "TableFacts":
        return cls(
            public_id=table.public_id,
            url=table.get_absolute_url(),
            code=table.code,
            stamp=table.stamp,
            rules=rules,
            rated=table.rated,
            public=table.public,
            spectators=table.spectators,
            signs=table.signs,
            by_hand=table.by_hand,
            best_of=table.best_of,
            turn_seconds=table.turn_seconds,
            queue=table.queue,
            practice=table.practice,
            reserved=table.reserved,
            plays_all=table.plays_all,
            occasion=Occasion.of(table),
        )

    @property
    def seats(self) -> tuple[int, ...]:
        return self.rules.seats

    def get_absolute_url(self) -> str:
        return self.url

    def context(self) -> Context:
        """What every kind of board says of its table."""
        return {
            "table": self,
            "id": self.public_id,
            "url": self.url,
            "stamp": self.stamp,
            "options": self._options_key(),
            "name": narration.lazy_name_of(self.rules),
            "rules": self.rules,
            "rule_lines": partial(narration.describe_rules, self.rules),
            "table_lines": partial(describe_table, self),
        }

    def _options_key(self) -> int:
        """Changes with the host's choices, so that a page knows when its sheets are out of date."""
        chosen = (self.best_of, self.turn_seconds, self.public, self.spectators, self.by_hand)
        return crc32(repr((*chosen, self.signs, self.rules)).encode())


def about(table: Table, rules: Rules) -> Context:
    return TableFacts.of(table, rules).context()


def describe_table(table: Table | TableFacts) -> list[str]:
    clock = ngettext(
        "%(seconds)s second for a turn.", "%(seconds)s seconds for a turn.", table.turn_seconds
    ) % {"seconds": table.turn_seconds}
    way_in = _("Listed in the lobby.") if table.public else _("By invitation only.")
    signs = _("Partners may make signs.") if table.signs else _("No signs.")
    return [
        _length_of(table),
        clock if table.turn_seconds else _("No clock."),
        _("The seats at this table are reserved.") if table.reserved else way_in,
        _("Spectators may watch.") if table.spectators else _("No spectators."),
        *([signs] if len(table.seats) > 2 else []),
        _("The host starts the game.") if table.by_hand else _("It starts when all are seated."),
    ]


def _length_of(table: Table | TableFacts) -> str:
    games = table.best_of
    if games == 0:
        return _("Games go on until play is stopped.")
    if games == 1:
        return _("One game.")
    if table.plays_all:
        words = ngettext("%(games)s game is played.", "All %(games)s games are played.", games)
    else:
        words = ngettext(
            "A match: the best of %(games)s game.", "A match: the best of %(games)s games.", games
        )
    return words % {"games": games}
