"""Between the plain model's values and the compiled one's."""

import numpy as np

from games.ai.klondike import bits
from games.ai.klondike import model as plain
from games.ai.klondike.compiled.bits import SUITS
from games.ai.klondike.compiled.model import (
    DRAW,
    HEIGHTS,
    LAYOUT_SIZE,
    PLACE_OF,
    TALON,
    TO_COLUMN,
    State,
    Words,
)


def number_of(card: int) -> int:
    return card.bit_length() - 1


def encode(
    model: plain.Model, state: plain.State, returnable: int = bits.ALL
) -> tuple[Words, State]:
    """A layout and a state. If the rules allow any card back, only those `returnable` may come."""
    if len(state.talon) > 24 or max(model.depth.values(), default=0) > 6:
        raise ValueError("No deal has more than 24 cards in the talon, or 6 face down in a column.")
    lying = list(enumerate(state.talon, TALON))
    for column, card in enumerate(bits.each(state.heads)):
        while card:
            lying.append((8 * column + model.depth[card], card))
            card = model.beneath[card]
    layout = [0] * LAYOUT_SIZE
    layout[DRAW:] = model.draw, model.limited, returnable if model.take_back else 0
    for place, card in lying:
        layout[place], layout[PLACE_OF + number_of(card)] = number_of(card), place

    key = (1 << len(state.talon)) - 1
    for suit, cards in enumerate(SUITS):
        key += number_of(state.wanted & cards) // bits.RANK_WIDTH << HEIGHTS + 4 * suit
    words = State(*state[:4], key, state.drawn, state.recycles_left, len(lying))
    return np.array(layout, np.int64), words


def encode_step(step: plain.Step) -> int:
    card = plain.card_of(step)
    return number_of(card) + (0 if step == card else TO_COLUMN)


def decode_step(step: int) -> plain.Step:
    return 1 << step if step < TO_COLUMN else 1 << step - TO_COLUMN + plain.TO_COLUMN
