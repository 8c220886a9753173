"""A player's own statistics. Unranked games count here, and an assisted win is a win."""

from dataclasses import dataclass
from datetime import timedelta

from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.catalogue.tallies import Tally


@dataclass
class Career(Tally):
    played: int = 0
    ranked: int = 0
    wins: int = 0
    assisted_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    seconds: int | None = None
    moves: int | None = None
    hang_jacks: int = 0
    abandoned: int = 0

    def add(self, fact: Fact) -> None:
        self.result = fact.id
        self.played += 1
        self.ranked += fact.ranked
        self.wins += fact.won
        self.assisted_wins += fact.won and fact.assisted
        if not fact.details.get("spared"):
            self.streak = self.streak + 1 if fact.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.hang_jacks += fact.details.get("hang_jacks", 0)
        self.abandoned += fact.details.get("abandoned", 0)
        # An imported game may begin one move from its end, so only ranked wins set records.
        if fact.ranked and fact.is_clean_win and fact.moves is not None:
            self.seconds = fact.seconds if self.seconds is None else min(self.seconds, fact.seconds)
            self.moves = fact.moves if self.moves is None else min(self.moves, fact.moves)

    @property
    def merit(self) -> int:
        return -self.played

    @property
    def percent(self) -> int:
        return round(100 * self.wins / self.played)

    @property
    def time(self) -> timedelta | None:
        return None if self.seconds is None else timedelta(seconds=self.seconds)
