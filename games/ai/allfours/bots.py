"""The three levels of bot, behind one function."""

from enum import StrEnum

from games.ai.allfours import beginner, club
from games.engine.allfours.moves import Move
from games.engine.allfours.sight import Sight


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"


def choose(sight: Sight, level: Level, seed: int | None = None) -> Move:
    """One of `sight.legal`. With a seed, the same sight always gets the same move."""
    if not sight.legal:
        raise ValueError("it is not this seat's turn")
    match Level(level):
        case Level.BEGINNER:
            return beginner.choose(sight)
        case Level.CLUB:
            return club.choose(sight)
        case Level.EXPERT:
            from games.ai.allfours import expert

            return expert.choose(sight, seed)
