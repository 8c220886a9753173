"""Scores a plan by guessing at the unseen cards, and seeing in how many guesses it wins.

The search is kept short, so a win counts only if it is not hard to find. This loads Numba.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from games.ai.klondike.coach.knowledge import Knowledge
from games.ai.klondike.compiled.encoding import encode, encode_step, number_of
from games.ai.klondike.compiled.model import State as Encoded
from games.ai.klondike.compiled.model import Words
from games.ai.klondike.compiled.sampling import NO_STEP, efforts
from games.ai.klondike.compiled.search import STAGES, Memory
from games.ai.klondike.compiled.solving import line_in, new_memory
from games.ai.klondike.model import State, Step

GUESSES = 1024
STEPS_TO_SCORE = 1200
STEPS_TO_SUGGEST = 2000
STEPS_TO_BE_SURE = 100_000
BATCH = 8
"""Guesses are tried and remembered this many at a time."""


class Trial:
    """One state and perhaps a step from it. Every trial with one seed meets the same guesses."""

    def __init__(self, knowledge: Knowledge, state: State, step: Step, seed: int) -> None:
        if not (step or knowledge.model.limited) and state.drawn % knowledge.model.draw == 0:
            state = state._replace(drawn=0)  # It comes round again, and is remembered as one.
        layout, encoded = encode(knowledge.model, state, knowledge.returnable)
        unseen = tuple(map(number_of, knowledge.stand_ins))
        self._given = (
            layout.tobytes(),
            encoded,
            encode_step(step) if step else NO_STEP,
            unseen,
            seed,
        )

    def wins(self, guesses: range) -> int:
        return sum(_wins(*self._given, first) for first in guesses[::BATCH])

    def may_be_won(self) -> bool:
        """For when there is only one guess. A long search that settles nothing counts as a win."""
        memory = new_memory(1 << 17)
        has_won = _efforts(*self._given, slice(1), memory, STEPS_TO_BE_SURE)[0] >= 0
        return bool(has_won or memory.tallies[:STAGES].any())

    def winning_lines(self, guesses: range) -> Iterator[list[Step]]:
        memory = new_memory(4096)
        for n in guesses:
            if _efforts(*self._given, slice(n, n + 1), memory, STEPS_TO_SUGGEST)[0] >= 0:
                yield line_in(memory)


# The plans of one move are mostly those of the next.
@lru_cache(maxsize=20_000)
def _wins(
    layout: bytes, state: Encoded, step: int, unseen: tuple[int, ...], seed: int, first: int
) -> int:
    batch = slice(first, first + BATCH)
    found = _efforts(layout, state, step, unseen, seed, batch, new_memory(2048), STEPS_TO_SCORE)
    return int(np.count_nonzero(found >= 0))


def _efforts(
    layout: bytes,
    state: Encoded,
    step: int,
    unseen: tuple[int, ...],
    seed: int,
    which: slice,
    memory: Memory,
    most: int,
) -> Words:
    cards, guesses = _guesses(unseen, seed)
    return efforts(
        np.frombuffer(layout, np.int64).copy(), state, step, cards, guesses[which], memory, most
    )


@lru_cache(maxsize=4)
def _guesses(unseen: tuple[int, ...], seed: int) -> tuple[Words, Words]:
    cards = np.array(unseen, np.int64)
    return cards, np.random.default_rng(seed % 2**64).permuted(np.tile(cards, (GUESSES, 1)), axis=1)
