"""Tries a position in guesses at its unseen cards. This loads Numba.

Each search is kept short, so a win counts only if it is not hard to find.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.ai.klondike.coach.knowledge import Knowledge
from games.ai.klondike.compiled import model as compiled
from games.ai.klondike.compiled.encoding import encode, encode_step, number_of
from games.ai.klondike.compiled.model import Words
from games.ai.klondike.compiled.sampling import NO_STEP, outcomes
from games.ai.klondike.compiled.search import LOST, WON, Memory
from games.ai.klondike.compiled.solving import line_in, new_memory
from games.ai.klondike.model import State, Step

GUESSES = 1024
BATCH = 8
"""Guesses are tried and remembered this many at a time."""


class Trial(NamedTuple):
    """A state, and perhaps a step from it. All trials with one seed meet the same guesses."""

    layout: bytes
    state: compiled.State
    step: int
    unseen: tuple[int, ...]
    seed: int
    most_steps: int

    @classmethod
    def of(
        cls, knowledge: Knowledge, state: State, step: Step, seed: int, most_steps: int
    ) -> "Trial":
        if not knowledge.model.limited and state.drawn % knowledge.model.draw == 0:
            state = state._replace(drawn=0)  # It comes round again, so is remembered as one.
        layout, encoded = encode(knowledge.model, state, knowledge.returnable)
        unseen = tuple(map(number_of, knowledge.stand_ins))
        number = encode_step(step) if step else NO_STEP
        return cls(layout.tobytes(), encoded, number, unseen, seed, most_steps)

    def wins(self, guesses: range) -> int:
        return sum(_wins_in_batch(self, first) for first in guesses[::BATCH])

    def is_lost_in_first_guess(self) -> bool:
        return bool(_search(self, range(1))[0][0] == LOST)

    def winning_lines(self, guesses: range) -> Iterator[list[Step]]:
        for guess in guesses:
            [outcome], memory = _search(self, range(guess, guess + 1))
            if outcome == WON:
                yield line_in(memory)


# The plans of one move are mostly those of the next.
@lru_cache(maxsize=20_000)
def _wins_in_batch(trial: Trial, first: int) -> int:
    return int(np.count_nonzero(_search(trial, range(first, first + BATCH))[0] == WON))


def _search(trial: Trial, which: range) -> tuple[Words, Memory]:
    layout, state, step, unseen, seed, most = trial
    cards, guesses = _guesses(unseen, seed)
    memory = new_memory(rows=1 << (most * 3 // 2).bit_length())
    chosen = guesses[which.start : which.stop]
    found = outcomes(
        np.frombuffer(layout, np.int64).copy(), state, step, cards, chosen, memory, most
    )
    return found, memory


@lru_cache(maxsize=4)
def _guesses(unseen: tuple[int, ...], seed: int) -> tuple[Words, Words]:
    cards = np.array(unseen, np.int64)
    return cards, np.random.default_rng(seed % 2**64).permuted(np.tile(cards, (GUESSES, 1)), axis=1)
