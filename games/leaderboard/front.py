"""Which boards the front pages of the leaderboard show."""

from accounts.models import User
from games.leaderboard import places
from games.leaderboard.boards import DAILY_PRESETS, LADDERS, Board, Measure
from games.leaderboard.listing import Listing, heads_of
from games.leaderboard.periods import today

LEADERS = 5
BUSIEST_LADDERS = 4


def both_games(reader: User | None) -> list[Listing]:
    all_fours = [Board(each) for each in (Measure.RATING, Measure.PARTNERS, Measure.EXPERTS)]
    return _with_ladders([*all_fours, *_dailies()], BUSIEST_LADDERS, reader)


def klondike(reader: User | None) -> list[Listing]:
    return _with_ladders(_dailies(), len(LADDERS), reader)


def _dailies() -> list[Board]:
    return [Board(Measure.DAILY, preset, str(today())) for preset in DAILY_PRESETS]


def _with_ladders(boards: list[Board], most: int, reader: User | None) -> list[Listing]:
    """Adds the busiest ladders. One with nobody on it is shown only for want of another."""
    bands = places.bands_of([board.name for board in (*boards, *LADDERS)])
    busiest = sorted(LADDERS, key=lambda ladder: -bands[ladder.name].total)[:most]
    listings = heads_of([*boards, *sorted(busiest, key=LADDERS.index)], bands, reader, LEADERS)
    fixed, ladders = listings[: len(boards)], listings[len(boards) :]
    return fixed + ([each for each in ladders if each.total or each.own] or ladders[:1])
