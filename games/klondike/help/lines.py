"""Remembers the lines of play that were last gone through, since a review asks at every step."""

from functools import lru_cache

from games.engine.klondike.game import Klondike, Line


@lru_cache(maxsize=16)
def remembered_line(state: Klondike) -> Line:
    """`state.line()`, shared between callers: don't change it. The longest takes about 2 MB."""
    return state.line()
