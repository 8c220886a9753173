"""Which steps a search need try, and in what order. docs/solver.md argues each omission."""

from games.ai.klondike.bits import RANK_WIDTH
from games.ai.klondike.compiled import visited
from games.ai.klondike.compiled.bits import count, lowest, pairs
from games.ai.klondike.compiled.compiling import compiled
from games.ai.klondike.compiled.deadlock import is_deadlocked
from games.ai.klondike.compiled.model import (
    DRAW,
    IN_TALON,
    LIMITED,
    PLACE_OF,
    TAKE_BACK,
    TO_COLUMN,
    State,
    Words,
    foundations,
    has_open_talon,
    index_in_talon,
    is_home,
    needs_recycle,
    steps,
    within_reach,
)


@compiled
def worth_trying(layout: Words, table: Words, state: State, laid: int) -> tuple[int, int, int]:
    """The cards to try at home and in a column, and 1 if the state was added to the table.

    `laid` is the bit of a card that has just come from an open talon to a column, or 0.
    """
    safe, returnable = foundations(state, layout[TAKE_BACK] != 0)
    face_up = state.heads | state.built
    forced = safe & face_up & pairs(state.spots)
    if forced and not laid:
        return forced & -forced, 0, 0
    # Most states have been met, so this comes before the work on the talon.
    if not (laid or visited.add(layout, table, state)):
        return 0, 0, 0
    reach, top, last = within_reach(layout, state)
    home, column = steps(state, reach, returnable & layout[TAKE_BACK])
    if laid:
        return home & pairs(laid) & ~laid & face_up, column & pairs(laid) >> RANK_WIDTH, 0

    if has_open_talon(layout):
        free = reach
        column &= ~(reach & pairs(state.spots))
    elif layout[DRAW] == 1:
        free = top
    else:
        is_in_step = not layout[LIMITED] and state.drawn % 3 == 0
        free = last if is_in_step or top == last else 0
    forced = safe & free
    if forced:
        return forced & -forced, 0, 1
    is_worth_testing = home | column != 0 and (layout[DRAW] == 1 or not state.recycles_left)
    if is_worth_testing and is_deadlocked(layout, state):
        return 0, 0, 1
    return home, column, 1


@compiled
def best(layout: Words, state: State, home: int, column: int) -> int:
    """The most promising of these steps."""
    chosen, highest = 0, -1
    while home or column:
        if home:
            step = lowest(home)
            home &= home - 1
        else:
            step = lowest(column) + TO_COLUMN
            column &= column - 1
        promise = _promise(layout, state, step)
        if promise >= highest:
            chosen, highest = step, promise
    return chosen


@compiled
def _promise(layout: Words, state: State, step: int) -> int:
    card, goes_home = step & TO_COLUMN - 1, step < TO_COLUMN
    if 1 << card & state.heads:
        return int(300 + 2 * (layout[PLACE_OF + card] & 7) + goes_home)
    if 1 << card & state.built:
        return 10
    if is_home(state, card):
        return 0
    if has_open_talon(layout):
        return 200 + goes_home
    index = index_in_talon(layout, state, card)
    ahead = index + 1 - state.drawn
    if needs_recycle(layout, state, index):
        ahead += count(state.key & IN_TALON) + 1
    return 200 - 2 * ahead + goes_home
