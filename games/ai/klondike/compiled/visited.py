"""Remembers the states that a search has met, in a hash table whose size is a power of two."""

import numpy as np

from games.ai.klondike.compiled.bits import count
from games.ai.klondike.compiled.compiling import compiled
from games.ai.klondike.compiled.model import DRAW, IN_TALON, LIMITED, State, Words, places

# Each row is a key, and then the places in the talon that are covered, below the recycles left.
_RECYCLES = 32
_GOLDEN = 0x9E3779B97F4A7C15


@compiled
def add(layout: Words, table: Words, state: State) -> bool:
    """False if this state has been met, or one from which drawing alone leads to it."""
    size, here = count(state.key & IN_TALON), 1 << state.drawn
    fresh_pass = places(size, 0, layout[DRAW])
    onward = places(size, state.drawn, layout[DRAW]) | (0 if layout[LIMITED] else fresh_pass)

    mixed = np.uint64(state.key ^ state.key >> 29) * np.uint64(_GOLDEN) >> np.uint64(36)
    row = np.int64(mixed) & len(table) - 1
    while table[row, 1]:
        if table[row, 0] == state.key:
            covered = table[row, 1]
            recycles_left = covered >> _RECYCLES
            if recycles_left > state.recycles_left and here & (covered | fresh_pass):
                return False
            if recycles_left == state.recycles_left:
                if here & covered:
                    return False
                break
        row = row + 1 & len(table) - 1
    table[row, 0] = state.key
    table[row, 1] |= onward | state.recycles_left << _RECYCLES
    return True
