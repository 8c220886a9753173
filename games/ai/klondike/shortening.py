"""Turns the wandering line that a search finds into one that is fit to watch."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.ai.klondike.bits import SPOT_ON, each, with_twins
from games.ai.klondike.foundations import FULL, foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step, card_of


class Plan(NamedTuple):
    moves: int
    """Draws and recycles count, and so does each hop that may be needed."""
    steps: list[Step]


# Offers a better plan from a state, by changing what is done first.
Revision = Callable[[Model, State, Plan], Plan | None]


def shorten(model: Model, line: list[Step], is_late: Callable[[], bool]) -> list[Step]:
    """A winning line with less waste in it. Once it is late, the best so far."""
    best = _try_out(model, model.start, line)
    if best is None:
        raise ValueError("Only a winning line can be shortened.")
    while True:
        plan = _revise(model, best, _without_first_step, is_late)
        plan = _revise(model, plan, _with_handier_step_first, is_late)
        if plan.moves >= best.moves:
            return plan.steps if plan.moves == best.moves else best.steps
        best = plan


def _revise(model: Model, plan: Plan, revision: Revision, is_late: Callable[[], bool]) -> Plan:
    """Play through the plan, revising what is left of it before each step."""
    state, moves, kept = model.start, 0, []
    while plan.steps and not is_late():
        if better := revision(model, state, plan):
            plan = better
            continue
        step, *rest = plan.steps
        cost = _moves_for(model, state, step)
        kept.append(step)
        state, moves, plan = model.play(state, step), moves + cost, Plan(plan.moves - cost, rest)
    return Plan(moves + plan.moves, kept + plan.steps)


def _without_first_step(model: Model, state: State, plan: Plan) -> Plan | None:
    step, *rest = plan.steps
    if step == card_of(step) and step not in rest:
        return None  # A card's last trip home is always needed.
    tried = _try_out(model, state, rest)
    return tried if tried and tried.moves < plan.moves else None


def _with_handier_step_first(model: Model, state: State, plan: Plan) -> Plan | None:
    for step in _handier_steps(model, state, plan):
        rest = list(plan.steps)
        rest.remove(step)
        tried = _try_out(model, state, [step, *rest])
        # In an open talon a nearer card may cost a pass, which the next such change wins back.
        if tried and (tried.moves <= plan.moves or model.open_talon):
            return tried
    return None


def _handier_steps(model: Model, state: State, plan: Plan) -> Iterator[Step]:
    """The steps planned for later that a person would sooner make now."""
    legal = model.steps(state, model.within_reach(state))
    planned = [step for step in each(legal) if step in plan.steps]
    for step in sorted(planned, key=lambda step: _effort(model, state, step)):
        if step == plan.steps[0]:
            return
        yield step


def _effort(model: Model, state: State, step: Step) -> tuple[int, ...]:
    card = card_of(step)
    takes_back = not card & (state.unmoved | state.built)
    is_safe = step & foundations(state.wanted, False).safe
    digs = card & state.heads
    return takes_back, _moves_for(model, state, step), not is_safe, not digs, step != card


def _moves_for(model: Model, state: State, step: Step) -> int:
    card = card_of(step)
    if card & (state.heads | state.built):
        return 2 if step == card and _may_be_covered(state, card) else 1
    return 1 + model.turns_to(state, card) if card & state.unmoved else 1


def _may_be_covered(state: State, card: int) -> bool:
    """Both twins are face up, and a run lies on one. The model does not know which."""
    both_face_up = not with_twins(card) & ~(state.heads | state.built)
    return both_face_up and bool(state.spots & SPOT_ON[card])


def _try_out(model: Model, state: State, line: list[Step]) -> Plan | None:
    """Play a line, skipping any step whose work is already done. None unless it wins."""
    moves, played = 0, []
    for step in line:
        card = card_of(step)
        from_talon = card & state.unmoved & ~state.heads
        if step & model.steps(state, model.within_reach(state) if from_talon else 0):
            moves += _moves_for(model, state, step)
            played.append(step)
            state = model.play(state, step)
        elif not (step >> TO_COLUMN & state.built or card & foundations(state.wanted, True).home):
            return None
    return Plan(moves, played) if state.wanted == FULL else None
