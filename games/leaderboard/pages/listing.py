"""Reads a page of one board, for one reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from operator import attrgetter

from django.db.models import Q

from accounts.models import Tie, User
from games.leaderboard.catalogue import words
from games.leaderboard.catalogue.boards import Board, Measure
from games.leaderboard.catalogue.columns import COLUMNS, Column
from games.leaderboard.counting import places
from games.leaderboard.models import Standing
from games.leaderboard.pages import guests
from games.leaderboard.pages.lines import Line, link_replays, name_players, ranked
from games.leaderboard.pages.selection import Among, Selection, no_such_page

ROWS = 25

_by_key = attrgetter("key")


@dataclass
class Listing:
    selection: Selection
    total: int
    lines: list[Line] = field(default_factory=list)
    own: Line | None = None
    """The reader's best line, or where a guest would be."""
    page: int = 1

    @property
    def board(self) -> Board:
        return self.selection.board

    @property
    def columns(self) -> Sequence[Column]:
        return COLUMNS[self.board.measure]

    @property
    def order(self) -> str:
        return words.order_of(self.board.measure)

    @property
    def pages(self) -> int:
        return max(1, ceil(self.total / ROWS))

    @property
    def all_lines(self) -> list[Line]:
        return [*self.lines, self.own] if self.own else self.lines

    @property
    def pinned(self) -> Line | None:
        """The reader's line, if it is not among the others."""
        is_shown = self.own and any(line.row == self.own.row for line in self.lines)
        return None if is_shown else self.own


def page_of(selection: Selection, reader: User | None, number: int | None) -> Listing:
    """With no number, the page that the reader is on."""
    read = _among_friends if selection.among is Among.FRIENDS else _among_everyone
    listing = read(selection, reader, number)
    if listing.page > listing.pages:
        raise no_such_page(listing.page)
    name_players(listing.all_lines, reader)
    link_replays(listing.all_lines)
    return listing


def own_rows(boards: Sequence[Board], player: User | None) -> list[Standing]:
    """The player's best row on each of these boards that has one.

    Someone who has just signed up has none, and is still shown where they would have been.
    """
    if player is None:
        return []
    rows = [] if player.is_guest else rows_of([player.pk], boards)
    if not rows and player.is_listed:
        return guests.would_be_rows(player, boards)
    return list({row.board: row for row in reversed(rows)}.values())


def _among_everyone(selection: Selection, reader: User | None, number: int | None) -> Listing:
    name = selection.board.name
    bands = places.bands_of([name])
    own = own_rows([selection.board], reader)
    if number is None:
        marks = [(name, row.key) for row in own if row.pk]
        number = sum(places.rows_ahead(marks, bands)) // ROWS + 1
    listing = Listing(selection, bands[name].total, page=number)
    skip = (number - 1) * ROWS
    rows = places.rows_on(name, bands[name], skip, ROWS) if skip < listing.total else []
    ranks = places.ranks_of(rows[:1] + own, bands)
    listing.lines = ranked(rows, skip, ranks[0]) if rows else []
    listing.own = Line(own[0], ranks[-1]) if own else None
    return listing


def _among_friends(selection: Selection, reader: User | None, number: int | None) -> Listing:
    if reader is None or reader.is_guest:
        return Listing(selection, 0, page=number or 1)
    friends = reader.ties.filter(kind=Tie.Kind.FRIEND).values_list("other", flat=True)
    lines = ranked(rows_of([reader.pk, *friends], [selection.board]))
    mine = next((place for place, line in enumerate(lines) if reader.pk in line.user_ids), None)
    number = number or (mine or 0) // ROWS + 1
    shown = lines[(number - 1) * ROWS : number * ROWS]
    return Listing(selection, len(lines), shown, None if mine is None else lines[mine], number)


def rows_of(user_ids: Sequence[int], boards: Sequence[Board]) -> list[Standing]:
    """Best first. Filtered and sorted here, or the database might walk the whole board."""
    found = Q(user__in=user_ids, board__in=[board.name for board in boards])
    if pairs := [board.name for board in boards if board.measure is Measure.PARTNERS]:
        found |= Q(partner__in=user_ids, partner__isnull=False, board__in=pairs)
    return sorted((row for row in Standing.objects.filter(found) if row.listed), key=_by_key)
