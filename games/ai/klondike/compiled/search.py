"""Short dives from every stage of the game in turn, in arrays that the caller owns.

A dive stacks its nodes after those that are kept. One that it finishes with is popped, and the
rest are kept when it ends, each in a list for its stage.
"""

from typing import NamedTuple

from games.ai.klondike.compiled.choices import best, worth_trying
from games.ai.klondike.compiled.compiling import compiled
from games.ai.klondike.compiled.deadlock import is_deadlocked
from games.ai.klondike.compiled.model import TO_COLUMN, State, Words, has_open_talon, is_home, play

# A node is a state, and then the steps left to try, how it was reached, and the next in its list.
HOME, COLUMN, PARENT, STEP, NEXT, NODE_SIZE = range(len(State._fields), len(State._fields) + 6)
# The first of the tallies are the last nodes of the stages' lists. Node 0 stands for none.
STAGES = 53
NODES, STATES, STEPS, STAGE, TALLIES = range(STAGES, STAGES + 5)

WON, LOST, PAUSED, FULL = range(4)

LONG_DIVES, LONG_DIVE, SHORT_DIVE = 3, 120, 25
NODES_PER_STEP = 200
"""Dives lengthen as nodes are kept, so that those grow only as the root of the steps taken."""


class Memory(NamedTuple):
    table: Words
    nodes: Words
    tallies: Words


@compiled
def begin(layout: Words, memory: Memory, state: State) -> None:
    """The table must be all zeros."""
    table, nodes, tallies = memory
    tallies.fill(0)
    home, column, tallies[STATES] = worth_trying(layout, table, state, 0)
    _write(nodes, 1, state, home, column, 0, 0)
    tallies[NODES] = 2
    if not is_deadlocked(layout, state):
        _put_by(nodes, tallies, 1)


@compiled
def run(layout: Words, memory: Memory, until: int) -> int:
    """Go on until the tally of steps reaches `until`. After a win, the last node is the end."""
    table, nodes, tallies = memory
    if not _read(nodes, 1).unmoved:
        return WON
    idle = 0
    while idle < STAGES:
        stage = tallies[STAGE] = (tallies[STAGE] + STAGES - 1) % STAGES
        idle += 1
        if tallies[stage]:
            idle = 0
            is_early = tallies[STEPS] < LONG_DIVES * LONG_DIVE
            length = LONG_DIVE if is_early else SHORT_DIVE + tallies[NODES] // NODES_PER_STEP
            if tallies[STEPS] >= until:
                return PAUSED
            length = min(length, until - tallies[STEPS])
            if tallies[NODES] + length > len(nodes) or tallies[STATES] + length > 0.8 * len(table):
                return FULL
            if _dive(layout, table, nodes, tallies, stage, length):
                return WON
    return LOST


@compiled
def _dive(
    layout: Words, table: Words, nodes: Words, tallies: Words, stage: int, length: int
) -> bool:
    kept = end = tallies[NODES]
    taken = 0
    while taken < length and (end > kept or tallies[stage]):
        at = end - 1 if end > kept else tallies[stage]
        home, column = nodes[at, HOME], nodes[at, COLUMN]
        if not (home or column):
            if end > kept:
                end -= 1
            else:
                tallies[stage] = nodes[at, NEXT]
            continue

        before = _read(nodes, at)
        step = best(layout, before, home, column)
        card = step & TO_COLUMN - 1
        nodes[at, HOME if step == card else COLUMN] ^= 1 << card
        state = play(layout, before, step)
        taken += 1

        is_laid = has_open_talon(layout) and step != card and not is_home(before, card)
        laid = 1 << card & ~before.heads if is_laid else 0
        home, column, is_new = worth_trying(layout, table, state, laid)
        tallies[STATES] += is_new
        if home or column or not state.unmoved:
            _write(nodes, end, state, home, column, at, step)
            end += 1
        if not state.unmoved:
            tallies[NODES], tallies[STEPS] = end, tallies[STEPS] + taken
            return True

    for at in range(kept, end):
        _put_by(nodes, tallies, at)
    tallies[NODES], tallies[STEPS] = end, tallies[STEPS] + taken
    return False


@compiled
def _put_by(nodes: Words, tallies: Words, at: int) -> None:
    if nodes[at, HOME] or nodes[at, COLUMN]:
        stage = _read(nodes, at).unmoved
        nodes[at, NEXT], tallies[stage] = tallies[stage], at


@compiled
def _read(nodes: Words, at: int) -> State:
    return State(
        nodes[at, 0],
        nodes[at, 1],
        nodes[at, 2],
        nodes[at, 3],
        nodes[at, 4],
        nodes[at, 5],
        nodes[at, 6],
        nodes[at, 7],
    )


@compiled
def _write(
    nodes: Words, at: int, state: State, home: int, column: int, parent: int, step: int
) -> None:
    for field in range(len(state)):
        nodes[at, field] = state[field]
    nodes[at, HOME], nodes[at, COLUMN] = home, column
    nodes[at, PARENT], nodes[at, STEP] = parent, step
