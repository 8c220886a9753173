"""What each kind of board counts, and how it orders its players.

A tally is given one player's results in order. It is stored as its fields.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import timedelta
from math import sqrt

from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.rating import skill

RECENT_GAMES = 100
PROVISIONAL_BELOW = 10

_Z = 1.96
_ID_BITS = 36
_WORST = 2**26 - 1
_TIER = 10**6
"""More than any time within a day, or any rating."""


def proven_win_rate(wins: int, played: int) -> float:
    """The low end of Wilson's 95% interval, so that three lucky wins do not lead.

    Where the best win one game in four, even that would put three wins in three on top. So the
    games that a provisional player has yet to play count as lost.
    """
    if not wins:
        return 0
    played = max(played, PROVISIONAL_BELOW)
    rate, spread = wins / played, _Z**2 / played
    margin = sqrt(spread * (rate * (1 - rate) + spread / 4))
    return (rate + spread / 2 - margin) / (1 + spread)


def first_of_equals(key: int) -> int:
    """The lowest key with the same merit. Those below it are strictly better."""
    return key >> _ID_BITS << _ID_BITS


@dataclass
class Tally(ABC):
    result: int = 0
    """The id of the result that earned this place. Until there is one, nothing is stored."""

    @abstractmethod
    def add(self, fact: Fact) -> None: ...

    @property
    @abstractmethod
    def merit(self) -> int:
        """Lower is better. Players of equal merit share a rank."""

    @property
    def key(self) -> int:
        """Unique on its board. Among equals, whoever got there first is listed first."""
        return (min(self.merit, _WORST) << _ID_BITS) + self.result

    @property
    def is_provisional(self) -> bool:
        return False

    @property
    def has_scored(self) -> bool:
        """Leading those who have won nothing, with nothing won, earns no place."""
        return True


@dataclass
class WinRate(Tally):
    recent: str = ""
    """`W` or `L` for each of the latest games."""

    def add(self, fact: Fact) -> None:
        self.result = fact.id
        self.recent = (self.recent + ("W" if self.is_win(fact) else "L"))[-RECENT_GAMES:]

    def is_win(self, fact: Fact) -> bool:
        return fact.is_clean_win

    @property
    def played(self) -> int:
        return len(self.recent)

    @property
    def wins(self) -> int:
        return self.recent.count("W")

    @property
    def proven_percent(self) -> float:
        return round(100 * proven_win_rate(self.wins, self.played), 1)

    @property
    def merit(self) -> int:
        """Provisional players with as many wins prove as much, so fewer losses go first."""
        proven = round(10_000 * proven_win_rate(self.wins, self.played))
        return min(self.played, PROVISIONAL_BELOW) - proven * (PROVISIONAL_BELOW + 1)

    @property
    def is_provisional(self) -> bool:
        return self.played < PROVISIONAL_BELOW

    @property
    def has_scored(self) -> bool:
        return self.wins > 0


@dataclass
class Ladder(WinRate):
    seconds: int | None = None
    """The fastest clean win, which is shown but orders nothing."""

    def add(self, fact: Fact) -> None:
        super().add(fact)
        if fact.is_clean_win and (self.seconds is None or fact.seconds < self.seconds):
            self.seconds = fact.seconds


class AgainstExperts(WinRate):
    def is_win(self, fact: Fact) -> bool:
        """The referee has already left out the wins that had help."""
        return fact.won


class Partnership(WinRate):
    def is_win(self, fact: Fact) -> bool:
        """A game that either of them abandoned is no win for the pair."""
        return fact.won and bool(fact.partner_won)


@dataclass
class Record(Tally):
    """The best clean win."""

    seconds: int = 0
    moves: int = 0

    def add(self, fact: Fact) -> None:
        if fact.is_clean_win:
            challenger = type(self)(fact.id, fact.seconds, fact.moves or 0)
            if not self.result or challenger.merit < self.merit:
                vars(self).update(vars(challenger))

    @property
    def time(self) -> timedelta:
        return timedelta(seconds=self.seconds)


class Fastest(Record):
    @property
    def merit(self) -> int:
        return self.seconds


class FewestMoves(Record):
    @property
    def merit(self) -> int:
        return self.moves


@dataclass
class Streak(Tally):
    best: int = 0
    current: int = 0

    def add(self, fact: Fact) -> None:
        self.current = self.current + 1 if fact.is_clean_win else 0
        if self.current > self.best:
            self.result, self.best = fact.id, self.current

    @property
    def merit(self) -> int:
        return -self.best


@dataclass
class DailyTry(Record):
    won: bool = False
    assisted: bool = False
    cards_home: int = 0

    def add(self, fact: Fact) -> None:
        self.result, self.seconds, self.moves = fact.id, fact.seconds, fact.moves or 0
        self.won, self.assisted = fact.won, fact.assisted
        self.cards_home = fact.details["cards_home"]

    @property
    def merit(self) -> int:
        """Clean wins, then assisted wins, each by time, then losses by cards home."""
        if self.won:
            return self.assisted * _TIER + self.seconds
        return 3 * _TIER - self.cards_home

    @property
    def has_scored(self) -> bool:
        return self.won


@dataclass
class Rated(Tally):
    points: int = skill.START
    change: int = 0
    games: int = 0
    """All the player's ranked games, where `played` and `wins` are those of the board's period."""
    played: int = 0
    wins: int = 0

    def add(self, fact: Fact) -> None:
        self.result, self.points, self.games = fact.id, round(fact.mu or 0), fact.rated_games or 0
        self.change += fact.change or 0
        self.played += not fact.details["spared"]
        self.wins += fact.won

    @property
    def merit(self) -> int:
        """A few lucky games do not lead: provisional players come after all the others."""
        return self.is_provisional * _TIER - self.points

    @property
    def is_provisional(self) -> bool:
        return self.games < skill.PROVISIONAL_BELOW


@dataclass
class Total(Tally):
    total: int = 0
    played: int = 0

    def add(self, fact: Fact) -> None:
        gained = self.gain(fact)
        if gained or not self.result:
            self.result = fact.id
        self.total += gained
        self.played += 1

    @abstractmethod
    def gain(self, fact: Fact) -> int: ...

    @property
    def merit(self) -> int:
        return -self.total

    @property
    def has_scored(self) -> bool:
        return self.total > 0


class Bullseyes(Total):
    def gain(self, fact: Fact) -> int:
        return int(fact.won)


class HangJacks(Total):
    def gain(self, fact: Fact) -> int:
        return 0 if fact.details["abandoned"] else int(fact.details["hang_jacks"])
