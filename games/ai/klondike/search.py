"""Looks through the states of a `Model` for a win.

A plain depth-first search can spend for ever beneath one early mistake. This one makes short
dives, starting in turn from every stage of the game. It drops no branch, so running out of them
proves that there is no win.
"""

from collections.abc import Callable
from itertools import chain, repeat
from typing import NamedTuple

from games.ai.klondike.choices import best_last, must_follow, worth_trying
from games.ai.klondike.deadlock import is_deadlocked
from games.ai.klondike.foundations import FULL
from games.ai.klondike.model import Model, State, Step
from games.ai.klondike.visited import Visited

# This bounds memory, however long the search is allowed.
MAX_STATES = 500_000
# The first dives are long enough to win outright, which settles the plain deals at once.
LONG_DIVES = (120, 120, 120)
SHORT_DIVE = 25


class Branch(NamedTuple):
    """A step still to be tried."""

    step: Step
    before: State
    parent: "Branch | None"


class Search:
    def __init__(self, model: Model) -> None:
        self.line: list[Step] | None = [] if model.start.wanted == FULL else None
        """The steps to a win, once one is found."""
        self._model = model
        self._visited = Visited(model)
        # The branches that wait, by how many cards they have yet to move.
        self._stages: list[list[Branch]] = [[] for _ in range(53)]
        if not is_deadlocked(model, model.start):
            self._put_by(self._branches(model.start, None))

    @property
    def is_lost(self) -> bool:
        return self.line is None and not any(self._stages)

    def run(self, is_late: Callable[[], bool]) -> None:
        """Search until there is an answer, or no more time or memory."""
        lengths = chain(LONG_DIVES, repeat(SHORT_DIVE))
        while any(self._stages):
            for stage in filter(None, reversed(self._stages)):
                self._dive(stage, next(lengths))
                if self.line is not None or len(self._visited) > MAX_STATES or is_late():
                    return

    def _dive(self, stage: list[Branch], length: int) -> None:
        stack: list[Branch] = []
        for _ in range(length):
            if not (stack or stage):
                break
            branch = (stack or stage).pop()
            state = self._model.play(branch.before, branch.step)
            if state.wanted == FULL:
                self.line = _steps_to(branch)
                return
            stack += self._branches(state, branch)
        self._put_by(stack)

    def _branches(self, state: State, parent: Branch | None) -> list[Branch]:
        model = self._model
        steps = must_follow(model, parent.before, parent.step, state) if parent else None
        # A state that may only be followed up is not explored in full, so it is not marked.
        if steps is None:
            steps = worth_trying(model, state) if self._visited.add(state) else 0
        if not steps:
            return []
        return [Branch(step, state, parent) for step in best_last(model, state, steps)]

    def _put_by(self, branches: list[Branch]) -> None:
        for branch in branches:
            self._stages[branch.before.unmoved.bit_count()].append(branch)


def _steps_to(branch: Branch | None) -> list[Step]:
    steps = []
    while branch:
        steps.append(branch.step)
        branch = branch.parent
    return steps[::-1]
