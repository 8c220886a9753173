"""Which steps a search need try, and in what order.

Leaving a step out must never lose a win; docs/solver.md argues each case. The order is only a
guess. A set of steps is one integer.
"""

from games.ai.klondike.bits import RANK_WIDTH, each, uncovered, with_twins
from games.ai.klondike.deadlock import is_deadlocked
from games.ai.klondike.foundations import foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step, card_of


def worth_trying(model: Model, state: State) -> int:
    """One safe step if there is one, none if the game is seen to be lost, or else all."""
    reach = model.within_reach(state)
    steps = model.steps(state, reach)
    if safe := safe_steps(model, state, steps):
        return safe & -safe
    if model.open_talon:
        # Until its twin is covered too, a card of the talon offers nothing new in a column.
        steps &= ~((reach & uncovered(state.spots)) << TO_COLUMN)
    # Drawing three with a pass to come, the test succeeds too seldom to repay its cost.
    is_worth_testing = steps and (model.draw == 1 or not state.recycles_left)
    return 0 if is_worth_testing and is_deadlocked(model, state) else steps


def safe_steps(model: Model, state: State, steps: int) -> int:
    """Those of these steps that can lose nothing."""
    safe = steps & foundations(state.wanted, model.take_back).safe
    return safe and safe & _free_to_go(model, state)


def must_follow(model: Model, before: State, step: Step, state: State) -> int | None:
    """The steps that make use of the last one, if it could otherwise have waited."""
    laid = step >> TO_COLUMN & before.unmoved & ~before.heads
    if not (laid and model.open_talon):
        return None
    pair = with_twins(laid)
    frees_twin = pair & ~laid & (state.heads | state.built)
    builds_on_it = pair >> RANK_WIDTH << TO_COLUMN
    return model.steps(state, model.within_reach(state)) & (frees_twin | builds_on_it)


def best_last(model: Model, state: State, steps: int) -> list[Step]:
    if not steps & steps - 1:
        return [steps]
    return sorted(each(steps), key=lambda step: _promise(model, state, step))


def _free_to_go(model: Model, state: State) -> int:
    """The cards whose leaving puts no other card out of reach."""
    cards = state.heads | state.built
    if model.open_talon:
        return cards | state.unmoved
    if model.draw == 1 and state.drawn:
        return cards | state.talon[state.drawn - 1]
    is_in_step = not model.limited and state.drawn % 3 == 0
    if state.talon and (is_in_step or state.drawn == len(state.talon)):
        return cards | state.talon[-1]
    return cards


def _promise(model: Model, state: State, step: Step) -> float:
    """Dig the deepest column, then play the nearest card of the talon. Take back last."""
    card = card_of(step)
    goes_home = card == step
    if card & state.heads:
        return 100 + 2 * model.depth[card] + goes_home
    if card & state.unmoved:
        return 50 - (0 if model.open_talon else model.turns_to(state, card)) + goes_home / 2
    return 10 if card & state.built else 0
