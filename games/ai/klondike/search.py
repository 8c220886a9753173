"""Looks through the states of a `Model` for a win."""

from collections.abc import Iterator
from functools import cache

from games.ai.klondike.bits import RANK_WIDTH, each, with_twins
from games.ai.klondike.deadlock import is_deadlocked
from games.ai.klondike.foundations import FULL, foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step

MAX_STATES = 1_000_000
DIVE = 100

# A step still to be tried, the state it starts from, and how that state was reached.
Branch = tuple[Step, State, "Branch | None"]


class Search:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.line: list[Step] | None = None
        self.is_exhausted = False
        self._seen: dict[int, int] = {}

    def dives(self) -> Iterator[None]:
        model, start = self.model, self.model.start
        if start.wanted == FULL:
            self.line = []
            return
        levels: list[list[Branch]] = [[] for _ in range(53)]
        levels[0] = [(step, start, None) for step in self._worth_trying(start, 0)]
        while any(levels):
            for level in reversed(levels):
                if not level:
                    continue
                stack = [level.pop()]
                for _ in range(DIVE):
                    if not stack:
                        if not level:
                            break
                        stack.append(level.pop())
                    branch = stack.pop()
                    step, before, _ = branch
                    state = model.play(before, step)
                    if state.wanted == FULL:
                        self.line = _steps_to(branch)
                        return
                    laid = (
                        step >> TO_COLUMN & before.unmoved & ~before.heads
                        if model.open_talon
                        else 0
                    )
                    for step in self._worth_trying(state, laid):
                        stack.append((step, state, branch))
                for branch in stack:
                    levels[branch[1].unmoved.bit_count()].append(branch)
                if len(self._seen) > MAX_STATES:
                    return
                yield
        self.is_exhausted = True

    def _worth_trying(self, state: State, laid: int) -> list[Step]:
        model = self.model
        heads, built, _, wanted, unmoved, talon, drawn, recycles_left = state
        if not laid:
            key = unmoved | wanted << 52
            seen = self._seen.get(key, 0)
            here, onward = (
                (1, 1)
                if model.open_talon
                else _places(len(talon), drawn, recycles_left, model.draw)
            )
            if seen & here:
                return []
            self._seen[key] = seen | onward
        reach = model.within_reach(state)
        steps = model.steps(state, reach)
        if laid:
            pair = with_twins(laid)
            steps &= pair & ~laid & (heads | built) | pair >> RANK_WIDTH << TO_COLUMN
        else:
            free = heads | built
            if model.open_talon:
                free |= reach
            elif model.draw == 1 and drawn:
                free |= talon[drawn - 1]
            if safe := steps & free & foundations(wanted, model.take_back).safe:
                return [safe & -safe]
            if steps and is_deadlocked(model, state):
                return []
        ranked = []
        for step in each(steps):
            card = step >> TO_COLUMN or step
            if card & heads:
                score = 100 + model.depth[card] * 2 + (card == step)
            elif card & reach:
                score = (
                    50
                    + (card == step) * 0.5
                    - (0 if model.open_talon else model.turns_to(state, card))
                )
            elif card & built:
                score = 10
            else:
                score = 0
            ranked.append((score, step))
        ranked.sort()
        return [step for _, step in ranked]


@cache
def _places(size: int, drawn: int, recycles_left: int, draw: int) -> tuple[int, int]:
    this_pass = sum(1 << n for n in {*range(drawn, size, draw), size})
    whole_pass = sum(1 << n for n in {*range(0, size, draw), size})
    onward = this_pass << 25 * recycles_left
    for fewer in range(recycles_left):
        onward |= (this_pass | whole_pass) << 25 * fewer
    return 1 << drawn + 25 * recycles_left, onward


def _steps_to(branch: Branch | None) -> list[Step]:
    steps = []
    while branch:
        step, _, branch = branch
        steps.append(step)
    return steps[::-1]
