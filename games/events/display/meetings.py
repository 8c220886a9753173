"""An event's ties as plain values, read in three queries however many there are."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from games.allfours.models import MatchGame
from games.engine.competitions.results import How, Result
from games.events.display import roster
from games.events.display.roster import Side
from games.events.models import Event, Stage, Tie, TieTable
from games.ids import address

_STAGES = [Stage.GROUP, Stage.KNOCKOUT, Stage.LIME]


class AtTable(NamedTuple):
    """One of a tie's tables. `url` is where to watch it, or to read of it afterwards."""

    number: int
    bullseyes: tuple[int, int]
    is_dealt: bool
    is_done: bool
    url: str


class Meeting(NamedTuple):
    """`winner` is a side, 0 or 1."""

    pk: int
    stage: str
    group: int
    round: int
    sides: tuple[Side | None, Side | None]
    bullseyes: tuple[int, int]
    hang_jacks: tuple[int, int]
    winner: int | None
    how: str
    not_before: datetime | None
    is_called: bool
    tables: tuple[AtTable, ...]

    @property
    def numbers(self) -> tuple[int | None, int | None]:
        home, away = self.sides
        return home.number if home else None, away.number if away else None

    @property
    def winning_number(self) -> int | None:
        return None if self.winner is None else self.numbers[self.winner]

    @property
    def is_live(self) -> bool:
        return not self.how and any(not table.is_done for table in self.tables)

    @property
    def result(self) -> Result:
        """Of one that is decided."""
        winner = self.winning_number
        return Result(self.numbers, self.bullseyes, self.hang_jacks, winner, How(self.how))


def read(event: Event, **which: Any) -> list[Meeting]:
    """In the order of play. `which` is a condition on the ties."""
    rows = Tie.objects.filter(event=event, **which).values_list(named=True)
    sides, tables = roster.read(event), _tables(event, which)
    meetings = [
        Meeting(
            tie.id,
            tie.stage,
            tie.group,
            tie.round,
            (sides.get(tie.home_id or 0), sides.get(tie.away_id or 0)),
            (tie.home_bullseyes, tie.away_bullseyes),
            (tie.home_hang_jacks, tie.away_hang_jacks),
            int(tie.winner_id == tie.away_id) if tie.winner_id else None,
            tie.how,
            tie.not_before,
            tie.called_at is not None,
            tuple(tables[tie.id]),
        )
        for tie in rows
    ]
    return sorted(meetings, key=lambda meeting: _STAGES.index(Stage(meeting.stage)))


def _tables(event: Event, which: dict[str, Any]) -> dict[int, list[AtTable]]:
    ties = {f"tie__{field}": value for field, value in which.items()}
    rows = TieTable.objects.filter(tie__event=event, match__isnull=False, **ties)
    games = MatchGame.objects.filter(match__in=rows.values("match"))
    won = Counter(games.order_by().values_list("match", "winner"))
    dealt = {match for match, _winner in won}
    tables = defaultdict(list)
    for tie, number, is_done, match, match_id, table_id in rows.values_list(
        "tie", "number", "is_done", "match", "match__public_id", "match__table__public_id"
    ):
        bullseyes = won[match, 0], won[match, 1]
        if is_done:
            url = address("allfours:match", match_id) if any(bullseyes) else ""
        else:
            url = address("allfours:table", table_id)
        tables[tie].append(AtTable(number, bullseyes, match in dealt, is_done, url))
    return tables
