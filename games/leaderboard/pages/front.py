"""The front pages of the leaderboard: one board for each game, and a line for each of the rest.

They take a fixed number of queries.
"""

from collections.abc import Sequence
from operator import attrgetter

from accounts.models import User
from games.leaderboard.catalogue.boards import ALL_FOURS, FOR_TWO, LADDERS, Board, Measure
from games.leaderboard.catalogue.periods import today
from games.leaderboard.counting import places
from games.leaderboard.models import Standing
from games.leaderboard.pages.lines import Line, name_players, ranked
from games.leaderboard.pages.listing import Listing, own_rows
from games.leaderboard.pages.selection import Selection
from games.models import DAILY_PRESETS

LEADERS = 5


def both_games(reader: User | None) -> list[Listing]:
    boards = [*_dailies(), *map(Board, (Measure.RACES, *ALL_FOURS))]
    boards.append(Board(Measure.RATING, deal=FOR_TWO))
    return _with_ladders(boards, reader, most=3)


def klondike(reader: User | None) -> list[Listing]:
    return _with_ladders([*_dailies(), Board(Measure.RACES)], reader, most=10)


def main_and_others(listings: Sequence[Listing]) -> tuple[list[Listing], list[Listing]]:
    """The first of each game's boards leads. The others get a line once someone is on them."""
    main = {each.board.kind: each for each in reversed(listings)}
    others = [each for each in listings if each is not main[each.board.kind] and each.lines]
    return [each for each in listings if each is main[each.board.kind]], others


def _dailies() -> list[Board]:
    return [Board(Measure.DAILY, preset, str(today())) for preset in DAILY_PRESETS]


def _with_ladders(boards: list[Board], reader: User | None, most: int) -> list[Listing]:
    """Puts first the ladders that the reader plays most, then the busiest.

    An empty one shows only if all are.
    """
    bands = places.bands_of([board.name for board in (*boards, *LADDERS)])
    own = {row.board: row for row in own_rows([*boards, *LADDERS], reader)}
    played = {name: len(row.figures.get("recent", "")) for name, row in own.items()}
    ladders = [ladder for ladder in LADDERS if ladder.name in own or bands[ladder.name].total]
    ladders.sort(key=lambda ladder: (-played.get(ladder.name, 0), -bands[ladder.name].total))
    shown = (ladders[:most] or LADDERS[:1]) + boards
    listings = _heads(shown, bands, [own[board.name] for board in shown if board.name in own])
    name_players([line for listing in listings for line in listing.all_lines], reader)
    return listings


def _heads(
    boards: Sequence[Board], bands: places.Censuses, own: Sequence[Standing]
) -> list[Listing]:
    listings = {board.name: Listing(Selection(board), bands[board.name].total) for board in boards}
    leaders = places.leaders_on([name for name, each in listings.items() if each.total], LEADERS)
    leaders.sort(key=attrgetter("key"))
    for name, listing in listings.items():
        listing.lines = ranked([row for row in leaders if row.board == name])
    for row, rank in zip(own, places.ranks_of(own, bands), strict=True):
        listings[row.board].own = Line(row, rank)
    return list(listings.values())
