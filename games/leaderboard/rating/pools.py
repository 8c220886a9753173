"""Which rating a result counts towards. A player has one in each pool, and no two ever mix."""

from games.models import Kind, Result

ALL_FOURS = "allfours"
"""A pool's name is stored with its ratings, so it must not change."""

KINDS = (Kind.ALL_FOURS,)
"""Those whose ranked results are rated. A game has two sides, in alternate seats."""


def pool_of(result: Result) -> str:
    """The same for all of a game's results."""
    return ALL_FOURS
