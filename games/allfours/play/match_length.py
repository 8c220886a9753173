"""When a match is over, and who has won it."""

from collections.abc import Sequence
from typing import NamedTuple


class MatchLength(NamedTuple):
    """The best of so many games, or all of them. All of 0 go on until the match is ended."""

    games: int
    plays_all: bool = False

    def is_over(self, winners: Sequence[int]) -> bool:
        """`winners` has the side that won each game so far."""
        if self.plays_all:
            return 0 < self.games <= len(winners)
        return any(2 * winners.count(side) > self.games for side in (0, 1))

    def winner(self, winners: Sequence[int]) -> int | None:
        """None until it is over, and if it ends level."""
        lead = winners.count(0) - winners.count(1)
        return int(lead < 0) if lead and self.is_over(winners) else None
