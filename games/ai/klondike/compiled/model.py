"""The model in machine words. A step is a card's number, plus `TO_COLUMN` unless it goes home."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.ai.klondike.bits import EMPTY_COLUMN, KINGS
from games.ai.klondike.compiled.bits import (
    card_at,
    count,
    fitting,
    lowest,
    pairs,
    spot_on,
    spot_under,
    suit_of,
    with_next,
)
from games.ai.klondike.compiled.compiling import compiled

Words = NDArray[np.int64]

TO_COLUMN = 64

# A layout says where each card that has not moved lies, and by what rules. It begins with the
# card at each place: 8 places for each column from its foot, and then the talon in order.
TALON = 56
PLACE_OF = TALON + 24
DRAW, LIMITED, TAKE_BACK, LAYOUT_SIZE = range(PLACE_OF + 52, PLACE_OF + 56)
"""`TAKE_BACK` holds the bits of the cards that may be."""

# A key has a bit for each card still in the talon, 3 bits to count each column's cards that
# have moved, and 4 for each foundation's height.
IN_TALON = (1 << 24) - 1
MOVED = 24
HEIGHTS = MOVED + 21


class State(NamedTuple):
    heads: int
    built: int
    spots: int
    wanted: int
    key: int
    """Settles all of the above, for one layout."""
    drawn: int
    recycles_left: int
    unmoved: int
    """How many cards are heads, face down or in the talon. With none the game is as good as won."""


@compiled
def has_open_talon(layout: Words) -> bool:
    return bool(layout[DRAW] == 1 and not layout[LIMITED])


@compiled
def height(state: State, suit: int) -> int:
    return state.key >> HEIGHTS + 4 * suit & 15


@compiled
def foundations(state: State, take_back: bool) -> tuple[int, int]:
    """The wanted cards that are safe, and the top cards that it could be worth taking back."""
    safe = returnable = 0
    for suit in range(4):
        own, opposite = height(state, suit), min(height(state, suit ^ 2), height(state, suit ^ 3))
        highest_safe = min(opposite + 2, height(state, suit ^ 1) + 3)
        if not take_back:
            highest_safe = max(highest_safe, opposite + 1)
        if own < highest_safe:
            safe |= 1 << card_at(own, suit)
        elif take_back and own > highest_safe:
            returnable |= 1 << card_at(own - 1, suit)
    return safe, returnable


@compiled
def places(size: int, first: int, draw: int) -> int:
    """As bits, the sizes that the waste passes through from `first` to the end of a pass."""
    steps = 0x1FFFFFF if draw == 1 else 0x1249249
    return steps << first & (1 << size) - 1 | 1 << size


@compiled
def within_reach(layout: Words, state: State) -> tuple[int, int, int]:
    """The talon's cards that drawing can reach, the top of the waste, and the last card."""
    talon = state.key & IN_TALON
    size = count(talon)
    stops = places(size, state.drawn, layout[DRAW])
    if state.recycles_left:
        stops |= places(size, 0, layout[DRAW])
    reach = top = card = 0
    for drawn in range(1, size + 1):
        card = 1 << layout[TALON + lowest(talon)]
        talon &= talon - 1
        reach |= card & -(stops >> drawn & 1)
        top = card if drawn == state.drawn else top
    return reach, top, card


@compiled
def index_in_talon(layout: Words, state: State, card: int) -> int:
    return count(state.key & (1 << layout[PLACE_OF + card] - TALON) - 1)


@compiled
def needs_recycle(layout: Words, state: State, index: int) -> bool:
    size = count(state.key & IN_TALON)
    return not places(size, state.drawn, layout[DRAW]) >> index + 1 & 1


@compiled
def steps(state: State, reach: int, returnable: int) -> tuple[int, int]:
    """The cards that can go home, and those that can go to a column."""
    home = state.wanted & ((state.heads | state.built) & pairs(state.spots) | reach)
    return home, (state.heads | reach | returnable) & fitting(state.spots)


@compiled
def is_home(state: State, card: int) -> bool:
    return card >> 2 < height(state, suit_of(card))


@compiled
def play(layout: Words, state: State, step: int) -> State:
    heads, built, spots, wanted, key, drawn, recycles_left, unmoved = state
    card = step & TO_COLUMN - 1
    bit, place, one_home = 1 << card, layout[PLACE_OF + card], 1 << HEIGHTS + 4 * suit_of(card)

    if bit & built:
        built ^= bit
        spots += spot_under(card) - spot_on(card)
    elif bit & heads:
        heads ^= bit
        unmoved -= 1
        key += 1 << MOVED + 3 * (place >> 3)
        spots -= spot_on(card)
        if place & 7:
            turned = layout[place - 1]
            spots += spot_on(turned)
            if place & 7 == 1 and 1 << turned & KINGS:
                built |= 1 << turned
                unmoved -= 1
            else:
                heads |= 1 << turned
        else:
            spots += EMPTY_COLUMN
    elif is_home(state, card):
        wanted ^= with_next(card)
        key -= one_home
    else:
        unmoved -= 1
        key ^= 1 << place - TALON
        drawn = index_in_talon(layout, state, card)
        if layout[LIMITED] and needs_recycle(layout, state, drawn):
            recycles_left -= 1

    if step < TO_COLUMN:
        wanted ^= with_next(card)
        key += one_home
    else:
        built |= bit
        spots += spot_on(card) - spot_under(card)
    return State(heads, built, spots, wanted, key, drawn, recycles_left, unmoved)
