"""A standing as a page shows it: with its rank, its players' names and a game to replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from accounts.models import User
from games.leaderboard.catalogue.boards import Board
from games.leaderboard.catalogue.columns import COLUMNS
from games.leaderboard.catalogue.periods import today
from games.leaderboard.catalogue.tallies import Tally, first_of_equals
from games.leaderboard.counting.standings import tally_of
from games.leaderboard.models import Standing
from games.models import Kind, Result

MEDALS = {1: "gold", 2: "silver", 3: "bronze"}


class Person(NamedTuple):
    name: str
    url: str


@dataclass
class Line:
    row: Standing
    rank: int
    people: Sequence[Person] = ()
    replay: str = ""
    is_mine: bool = False

    @cached_property
    def board(self) -> Board:
        return Board.named(self.row.board)

    @cached_property
    def tally(self) -> Tally:
        return tally_of(self.row)

    @property
    def user_ids(self) -> list[int]:
        return [each for each in (self.row.user_id, self.row.partner_id) if each]

    @property
    def is_a_guests(self) -> bool:
        return self.row.pk is None

    @property
    def has_a_place(self) -> bool:
        """Someone with nothing won is listed, but leads nobody. A daily's losses have an order."""
        return self.tally.has_scored or bool(self.board.day)

    @property
    def medal(self) -> str:
        is_earned = self.tally.has_scored and not (self.is_a_guests or self.tally.is_provisional)
        return MEDALS.get(self.rank, "") if is_earned else ""

    @property
    def headline(self) -> str:
        return COLUMNS[self.board.measure][0].read(self.tally)

    @property
    def cells(self) -> list[tuple[str, str]]:
        """Each column's style and text."""
        return [(each.style, each.read(self.tally)) for each in COLUMNS[self.board.measure]]


def ranked(rows: Sequence[Standing], skipped: int = 0, first_rank: int = 1) -> list[Line]:
    """The first row may be the equal of some that were skipped."""
    lines = [Line(row, first_rank) for row in rows[:1]]
    for place, row in enumerate(rows[1:], skipped + 2):
        is_equal = first_of_equals(row.key) == first_of_equals(lines[-1].row.key)
        lines.append(Line(row, lines[-1].rank if is_equal else place))
    return lines


def name_players(lines: Sequence[Line], reader: User | None) -> None:
    """Names are not stored with a standing, and so cannot go stale."""
    accounts = User.objects.filter(pk__in={pk for line in lines for pk in line.user_ids})
    names = accounts.values_list("pk", "username", "is_guest")
    people = {pk: person(name) for pk, name, is_guest in names if not is_guest}
    for line in lines:
        line.people = [people[pk] for pk in line.user_ids if pk in people and line.row.pk]
        line.is_mine = reader is not None and reader.pk in line.user_ids


def link_replays(lines: Sequence[Line]) -> None:
    results = Result.objects.filter(pk__in={line.tally.result for line in lines})
    wanted = ("game__kind", "game__public_id", "game__day", "game__seal__until")
    games = {each.pk: each.game for each in results.select_related("game__seal").only(*wanted)}
    for line in lines:
        if game := games.get(line.tally.result):
            line.replay = replay_url(game.kind, game.public_id, game.day, game.is_sealed)


def person(name: str) -> Person:
    return Person(name, reverse("leaderboard:profile", args=[name]))


def replay_url(kind: str, game_id: str, day: date | None, is_sealed: bool = False) -> str:
    """None is given for a deal that others are still playing."""
    if is_sealed or (day and day >= today()):
        return ""
    return reverse("klondike:review" if kind == Kind.KLONDIKE else f"{kind}:game", args=[game_id])
