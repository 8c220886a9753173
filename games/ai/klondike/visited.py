"""Remembers the states that a search has met, and those that they make pointless."""

from functools import cache

from games.ai.klondike.model import Model, State

# The waste holds from 0 to 24 cards.
PLACES_IN_A_PASS = 25


class Visited:
    def __init__(self, model: Model) -> None:
        self._model = model
        # For each arrangement of the cards, the places in the talon that are covered, as bits.
        self._places: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._places)

    def add(self, state: State) -> bool:
        """False if this state has been met, or one from which drawing alone leads to it."""
        # Any card that has moved and is not home is built, so these two settle the rest.
        cards = state.unmoved | state.wanted << 52
        covered = self._places.get(cards, 0)
        here, onward = _places(
            len(state.talon),
            state.drawn,
            state.recycles_left,
            self._model.draw,
            self._model.limited,
        )
        if covered & here:
            return False
        self._places[cards] = covered | onward
        return True


@cache
def _places(size: int, drawn: int, recycles_left: int, draw: int, limited: bool) -> tuple[int, int]:
    """This place in the talon, and every place that is no better."""
    this_pass = sum(1 << n for n in {*range(drawn, size, draw), size})
    any_pass = this_pass | sum(1 << n for n in range(0, size, draw))
    if not limited:
        return 1 << drawn, any_pass
    shift = PLACES_IN_A_PASS * recycles_left
    later_passes = sum(any_pass << fewer for fewer in range(0, shift, PLACES_IN_A_PASS))
    return 1 << drawn + shift, this_pass << shift | later_passes
