"""All that the store needs to know about one kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from games.engine.fields import Json
from games.models import Game, Kind

State = TypeVar("State")


class Entry(NamedTuple):
    """A line for the log. With no seat it is the server's own step, such as a deal."""

    seat: int | None
    text: str


@dataclass(frozen=True)
class Outcome:
    won: bool
    score: int
    moves: int | None = None
    details: Json = field(default_factory=dict)


class Referee(ABC, Generic[State]):
    kind: ClassVar[Kind]
    rules_version: ClassVar[int]
    """Its line of `RULES_VERSIONS`. `start` and `load` refuse a game of a later one."""

    @abstractmethod
    def start(self, game: Game) -> State:
        """The state before the first move, from the game's rules and opening."""

    @abstractmethod
    def load(self, game: Game) -> State:
        """The state in the game's snapshot."""

    @abstractmethod
    def dump(self, state: State) -> Json: ...

    @abstractmethod
    def apply(self, state: State, entry: Entry) -> State:
        """The state after one entry, or `IllegalMove`."""

    @abstractmethod
    def outcomes(self, game: Game, state: State) -> Mapping[int, Outcome]:
        """How the game ended for each seat: empty while it goes on."""

    def leaves_results(self, game: Game) -> bool:
        """Asked as a game ends, in that transaction, while no other game can end."""
        return not game.counts_for_nothing

    def pause(self, game: Game, state: State) -> float | None:
        """Seconds until the server must move by itself, or None to wait for a person."""
        return None

    def announce(self, game: Game, state: State) -> None:
        """Tell whoever is watching of a change that is committed."""
        return

    def announcements(self, game: Game, state: State) -> list[Callable[[], None]]:
        """What to call once this change is committed. None may keep `game`, which moves on."""
        return [partial(self.announce, copy(game), state)]
