"""Which rating a result counts towards. A player has one in each pool, and no two ever mix."""

from games.models import Kind, Result

RACES = "races"
FOR_TWO = "allfours-two"
ALL_FOURS = "allfours"
"""A pool's name is stored with its ratings, so it must not change."""

KINDS = (Kind.ALL_FOURS, Kind.RACE)
"""Those whose ranked results are rated. A game has two sides, in alternate seats."""


def pool_of(result: Result) -> str:
    """The same for all of a game's results."""
    if result.kind == Kind.RACE:
        return RACES
    if result.details.get("for_two"):
        return FOR_TWO
    return ALL_FOURS
