"""A player's own statistics. Unranked games count here, and an assisted win is a win."""

from dataclasses import dataclass, field
from datetime import timedelta

from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.catalogue.tallies import Tally

BETTER = {"seconds": min, "moves": min, "score": max, "vegas": max}
"""The figures of a game of Klondike, and how to pick the better of two."""


def figures_of(fact: Fact) -> dict[str, int]:
    vegas = fact.details.get("vegas", 0)
    return {"seconds": fact.seconds, "moves": fact.moves or 0, "score": fact.score, "vegas": vegas}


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
        self.assisted_wins += fact.won and fact.assisted and fact.ranked
        if not fact.details.get("spared"):
            self.streak = self.streak + 1 if fact.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.hang_jacks += fact.details.get("hang_jacks", 0)
        self.abandoned += fact.details.get("abandoned", 0)
        if fact.can_set_a_best and fact.moves is not None:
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


@dataclass
class Statistics(Career):
    """Of Klondike: also the best and the average of each figure, over the wins that can set one."""

    measured: int = 0
    totals: dict[str, int] = field(default_factory=dict)
    bests: dict[str, int] = field(default_factory=dict)
    beaten_by: dict[str, int] = field(default_factory=dict)
    """The id of the result that holds each best, if it took it from an earlier one."""

    def add(self, fact: Fact) -> None:
        super().add(fact)
        if not fact.can_set_a_best:
            return
        # New dictionaries, since the stored row that these will be compared with shares the old.
        new = figures_of(fact)
        bests = {name: BETTER[name](new[name], self.bests.get(name, new[name])) for name in new}
        beaten = {name: fact.id for name, best in self.bests.items() if best != bests[name]}
        self.measured += 1
        self.totals = {name: self.totals.get(name, 0) + new[name] for name in new}
        self.bests, self.beaten_by = bests, self.beaten_by | beaten

    @property
    def averages(self) -> dict[str, int]:
        return {name: round(total / self.measured) for name, total in self.totals.items()}
