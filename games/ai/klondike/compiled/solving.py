"""The compiled search, with the same face as the plain `Search`."""

from collections.abc import Callable

import numpy as np

from games.ai.klondike import bits
from games.ai.klondike.compiled import search
from games.ai.klondike.compiled.compiling import kept
from games.ai.klondike.compiled.encoding import decode_step, encode
from games.ai.klondike.compiled.model import DRAW, State, Words
from games.ai.klondike.compiled.search import Memory
from games.ai.klondike.foundations import FULL
from games.ai.klondike.model import Model, Step

# Clearing a large table costs more than most searches, so one that fills a table starts again in
# the next. The largest takes 64 MB.
TABLE_ROWS = (1 << 13, 1 << 17, 1 << 22)
MOST_NODES = 400_000
STEPS_BETWEEN_LOOKS = 10_000


class CompiledSearch:
    def __init__(self, model: Model, returnable: int = bits.ALL) -> None:
        self.line: list[Step] | None = None
        self.is_lost = False
        self.steps = 0
        """How many it has tried."""
        self._model = model
        self._layout, self._start = encode(model, model.start, returnable)

    def run(self, is_late: Callable[[], bool]) -> None:
        """Search until there is an answer, or no more time or memory."""
        for rows in TABLE_ROWS:
            outcome, memory = self._search(self._layout, self._start, rows, is_late)
            if outcome == search.WON:
                self.line = self._to_the_end(line_in(memory))
            self.is_lost = outcome == search.LOST or (
                outcome == search.FULL and rows == TABLE_ROWS[0] and self._loses_anyhow(is_late)
            )
            if self.is_lost or outcome != search.FULL:
                return

    def _loses_anyhow(self, is_late: Callable[[], bool]) -> bool:
        """Whether it is lost even by the kindest rules, under which there are fewer states."""
        if self._model.open_talon:
            return False
        layout = self._layout.copy()
        layout[DRAW:] = 1, False, bits.ALL
        start = self._start._replace(recycles_left=1)
        return self._search(layout, start, TABLE_ROWS[1], is_late)[0] == search.LOST

    def _search(
        self, layout: Words, start: State, rows: int, is_late: Callable[[], bool]
    ) -> tuple[int, Memory]:
        memory, outcome = new_memory(rows), search.PAUSED
        while outcome == search.PAUSED and not is_late():
            before = int(memory.tallies[search.STEPS])
            outcome = _go_on(layout, memory, start, before + STEPS_BETWEEN_LOOKS)
            self.steps += int(memory.tallies[search.STEPS]) - before
        return outcome, memory

    def _to_the_end(self, line: list[Step]) -> list[Step]:
        """The search stops once every card is home or built. The lowest can then always go."""
        state = self._model.start
        for step in line:
            state = self._model.play(state, step)
        assert state.wanted == FULL or not state.unmoved
        return line + list(bits.each(state.built))


def new_memory(rows: int) -> Memory:
    return Memory(
        table=np.zeros((rows, 2), np.int64),
        nodes=np.empty((min(rows, MOST_NODES), search.NODE_SIZE), np.int64),
        tallies=np.zeros(search.TALLIES, np.int64),
    )


def line_in(memory: Memory) -> list[Step]:
    """The steps by which a search has won."""
    steps, at = [], memory.tallies[search.NODES] - 1
    while parent := memory.nodes[at, search.PARENT]:
        steps.append(decode_step(int(memory.nodes[at, search.STEP])))
        at = parent
    return steps[::-1]


@kept
def _go_on(layout: Words, memory: Memory, start: State, until: int) -> int:
    if not memory.tallies[search.NODES]:
        search.begin(layout, memory, start)
    return search.run(layout, memory, until)
