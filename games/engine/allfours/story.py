"""What everyone at the table saw happen."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card


class Happening(StrEnum):
    DEAL = "deal"
    KICK = "kick"
    STAND = "stand"
    BEG = "beg"
    GIVE = "give"
    RUN = "run"
    REDEAL = "redeal"
    """The pack ran out with every kick of the refused suit."""
    PLAY = "play"
    LIFT = "lift"
    """A trick was won."""
    HIGH = "high"
    LOW = "low"
    JACK = "jack"
    HANG_JACK = "hang-jack"
    GAME = "game"
    WIN = "win"


COUNT = (Happening.HIGH, Happening.LOW, Happening.JACK, Happening.HANG_JACK, Happening.GAME)


class Event(NamedTuple):
    what: Happening
    seat: int | None = None
    card: Card | None = None
    team: int | None = None
    """Who scored the `points`."""
    points: int = 0
    card_points: tuple[int, ...] = ()
    """For Game: what each team took in its tricks."""


Story = tuple[Event, ...]
