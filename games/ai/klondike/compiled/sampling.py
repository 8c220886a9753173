"""Tries a position in many guesses at its unseen cards."""

import numpy as np

from games.ai.klondike.compiled import search
from games.ai.klondike.compiled.compiling import kept
from games.ai.klondike.compiled.model import PLACE_OF, State, Words, play
from games.ai.klondike.compiled.search import Memory

NO_STEP = -1


@kept
def outcomes(
    layout: Words, state: State, step: int, unseen: Words, guesses: Words, memory: Memory, most: int
) -> Words:
    """In each guess, how a search of at most `most` steps ends, after `step`.

    A guess gives the cards that take the places of the `unseen` ones. The last search is left in
    `memory`.
    """
    guessed, found = layout.copy(), np.empty(len(guesses), np.int64)
    for guess in range(len(guesses)):
        for n in range(len(unseen)):
            card, place = guesses[guess, n], layout[PLACE_OF + unseen[n]]
            guessed[place], guessed[PLACE_OF + card] = card, place
        memory.table.fill(0)
        search.begin(guessed, memory, state if step == NO_STEP else play(guessed, state, step))
        found[guess] = search.run(guessed, memory, most)
    return found
