"""How a table’s match stands: its finished games, and who has won the most."""

from typing import NamedTuple

from games.allfours.models import NEXT_GAME, Table
from games.allfours.models import Line as Line
from games.allfours.play.match_length import MatchLength
from games.allfours.play.state import Sitting
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import AllFours


class Scoresheet(NamedTuple):
    best_of: int
    lines: tuple[Line, ...]
    plays_all: bool = False

    def bullseyes(self, team: int) -> int:
        return sum(line.winner == team for line in self.lines)

    def hang_jacks(self, team: int) -> int:
        return sum(line.hang_jacks[team] for line in self.lines)

    @property
    def length(self) -> MatchLength:
        return MatchLength(self.best_of, self.plays_all)

    @property
    def is_over(self) -> bool:
        return self.length.is_over([line.winner for line in self.lines])

    @property
    def winner(self) -> int | None:
        return self.length.winner([line.winner for line in self.lines])


def match_at(table: Table, current: AllFours | Sight) -> Scoresheet:
    """The current game is on the sheet once it is over."""
    lines = table.scoresheet
    if table.game and current.winner is not None:
        lines.append(Line(table.game.public_id, current.winner, current.score, current.hang_jacks))
    return Scoresheet(table.best_of, tuple(lines), table.plays_all)


def still_gone(table: Table, finished: Sitting) -> frozenset[int]:
    """The seats that a bot will go on holding in the match's next game."""
    back = {chair.number for chair in table.chairs.all() if chair.wants == NEXT_GAME}
    return finished.attendance.gone - back
