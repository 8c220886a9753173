"""A hand as anyone watching it sees it, at each of its steps. No cards are held."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.ai.allfours.simulation import habits
from games.ai.allfours.simulation.bits import Ints
from games.ai.allfours.simulation.hands import Hands
from games.engine.allfours.rules import Rules


class Start(NamedTuple):
    """What all know before the first lead, as `Hands` has it."""

    rules: Rules
    length: int
    needs: tuple[int, ...]
    kicks: int
    call: int
    refused: int


def hands_after(start: Start, cards: tuple[int, ...], dealt: Ints) -> Hands:
    """The hands once these cards have been played, for each row of what the seats were dealt."""
    hands = _watched(start, cards)[np.zeros(len(dealt), np.int64)]
    hands.held = dealt & ~hands.played
    return hands


# Every choice in a hand goes over the same earlier cards.
@lru_cache(maxsize=1000)
def _watched(start: Start, cards: tuple[int, ...]) -> Hands:
    if not cards:
        rules, length, needs, *others = start
        nothing = np.zeros((1, rules.players), np.int64)
        return Hands.dealt(rules, length, np.array([needs]), nothing, *np.array(others)[:, None])
    hands = _watched(start, cards[:-1])[np.zeros(1, np.int64)]
    habits.play_and_tell(hands, np.array(cards[-1:]))
    return hands
