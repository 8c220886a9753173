"""How a match between two entries ended."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

Sides = tuple[int | None, int | None]
BEST_OF = (1, 3, 5, 7)


class How(StrEnum):
    PLAYED = "played"
    WALKOVER = "walkover"
    BYE = "bye"
    AWARDED = "awarded"


@dataclass(frozen=True)
class Result:
    """`winner` is an entry. With none, a walkover is lost by both and a game is drawn."""

    sides: Sides
    bullseyes: tuple[int, int]
    hang_jacks: tuple[int, int]
    winner: int | None
    how: How

    def __post_init__(self) -> None:
        if self.winner is not None and self.winner not in self.sides:
            raise ValueError(f"Entry {self.winner} is not in this match, so cannot win it.")

    @property
    def is_draw(self) -> bool:
        return self.winner is None and self.how in (How.PLAYED, How.AWARDED)


def bullseyes_to_win(best_of: int) -> int:
    """
    >>> [bullseyes_to_win(games) for games in BEST_OF]
    [1, 2, 3, 4]
    """
    if best_of not in BEST_OF:
        raise ValueError(f"A match is the best of 1, 3, 5 or 7 games, not {best_of}.")
    return best_of // 2 + 1


def walkover(sides: Sides, present: tuple[bool, bool], bullseyes_to_win: int) -> Result:
    """The side that came wins by the fewest bullseyes that win, to none. Or both lose.

    >>> result = walkover((7, 8), (False, True), 2)
    >>> result.winner, result.bullseyes
    (8, (0, 2))
    """
    if all(present):
        raise ValueError("Both sides are present, so there is no walkover.")
    winner = sides[present.index(True)] if any(present) else None
    bullseyes = (bullseyes_to_win * present[0], bullseyes_to_win * present[1])
    return Result(sides, bullseyes, (0, 0), winner, How.WALKOVER)


def bye(sides: Sides) -> Result:
    """An entry with nobody to play wins, and scores nothing. An empty match has no winner.

    >>> bye((None, 8)).winner, bye((None, None)).winner
    (8, None)
    """
    if None not in sides:
        raise ValueError("Both sides have an entry, so there is no bye.")
    winner = sides[1] if sides[0] is None else sides[0]
    return Result(sides, (0, 0), (0, 0), winner, How.BYE)


def unplayed(sides: Sides, withdrawn: Container[int], bullseyes_to_win: int) -> Result | None:
    """The result of a match that lacks a side or has one that has withdrawn. None if it is on.

    An entry that has withdrawn is given no bye, so it can never be champion by one.

    >>> [unplayed(sides, {8}, 2).winner for sides in [(7, 8), (7, None), (None, 8)]]
    [7, 7, None]
    """
    if any(entry in withdrawn for entry in sides if entry is not None):
        home, away = (entry is not None and entry not in withdrawn for entry in sides)
        return walkover(sides, (home, away), bullseyes_to_win)
    return bye(sides) if None in sides else None
