"""Turns the wandering line that a search finds into one that is fit to watch."""

from collections.abc import Callable
from itertools import count

from games.ai.klondike.bits import each
from games.ai.klondike.foundations import FULL, foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step, card_of


def shorten(model: Model, line: list[Step], is_late: Callable[[], bool]) -> list[Step]:
    """A winning line of no more moves. At the deadline, the best so far."""
    for _ in count():
        before = _replay(model, model.start, line)
        line = _drop_needless(model, line, is_late)
        line = _bring_forward(model, line, is_late)
        after = _replay(model, model.start, line)
        if not (before and after and after[0] < before[0]):
            break
    return line


def _drop_needless(model: Model, line: list[Step], is_late: Callable[[], bool]) -> list[Step]:
    """Leave out each step that the win does not need."""
    state, kept = model.start, []
    best = _replay(model, state, line)
    assert best
    cost = best[0]
    while line and not is_late():
        step, *rest = line
        # A card's last trip home is always needed.
        needed = step == card_of(step) and step not in rest
        if not needed and (tried := _replay(model, state, rest)) and tried[0] < cost:
            cost, line = tried
            continue
        cost -= _cost(model, state, step)
        state, line = model.play(state, step), rest
        kept.append(step)
    return kept + line


def _bring_forward(model: Model, line: list[Step], is_late: Callable[[], bool]) -> list[Step]:
    """At each point, make the handiest step that leaves the rest of the line a win."""
    state, kept = model.start, []
    best = _replay(model, state, line)
    assert best
    cost = best[0]
    while line and not is_late():
        legal = model.steps(state, model.within_reach(state))
        planned = [step for step in each(legal) if step in line]
        for step in sorted(planned, key=lambda step: _effort(model, state, step)):
            if step == line[0]:
                break
            rest = list(line)
            rest.remove(step)
            tried = _replay(model, state, [step, *rest])
            if tried and (tried[0] <= cost or model.open_talon):
                cost, line = tried
                break
        step, *line = line
        cost -= _cost(model, state, step)
        state = model.play(state, step)
        kept.append(step)
    return kept + line


def _effort(model: Model, state: State, step: Step) -> tuple[bool, int, bool, bool]:
    card = card_of(step)
    takes_back = not card & (state.unmoved | state.built)
    return takes_back, _cost(model, state, step), not card & state.heads, step != card


def _cost(model: Model, state: State, step: Step) -> int:
    """The moves that a step takes, leaving aside a hop."""
    card = card_of(step)
    return 1 + model.turns_to(state, card) if card & state.unmoved & ~state.heads else 1


def _replay(model: Model, state: State, line: list[Step]) -> tuple[int, list[Step]] | None:
    """The cost and the steps of a line, skipping those already done; None unless it wins."""
    cost, played = 0, []
    for step in line:
        card = card_of(step)
        from_talon = card & state.unmoved & ~state.heads
        if step & model.steps(state, model.within_reach(state) if from_talon else 0):
            cost += _cost(model, state, step)
            played.append(step)
            state = model.play(state, step)
        elif not (step >> TO_COLUMN & state.built or card & foundations(state.wanted, True).home):
            return None
    return (cost, played) if state.wanted == FULL else None
