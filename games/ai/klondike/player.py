"""An ordinary player, simulated: sound habits, no plan, and no sight of hidden cards."""

from random import Random

from games.ai.klondike.bits import each
from games.ai.klondike.foundations import FULL, foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step

# How often the player passes over a move that is not plainly safe.
HESITATION = 0.15
# With no limit on passes, the player gives up after this many without playing a card.
PATIENCE = 2


def wins(model: Model, chance: Random) -> bool:
    """Play the game once. The player never undoes a move or takes a card back."""
    state, idle_passes = model.start, 0
    while state.wanted != FULL:
        if step := choose(model, state, chance):
            state, idle_passes = model.play(state, step), 0
        elif state.drawn < len(state.talon):
            drawn = min(state.drawn + model.draw, len(state.talon))
            state = State(*state[:6], drawn, state.recycles_left)
        elif state.recycles_left and idle_passes < PATIENCE:
            idle_passes += 1
            state = State(*state[:6], 0, state.recycles_left - model.limited)
        else:
            return False
    return True


def choose(model: Model, state: State, chance: Random) -> Step | None:
    """A step with the face-up cards or the top of the waste, or None to draw."""
    top = state.talon[state.drawn - 1] if state.drawn else 0
    steps = model.steps(state, top)
    if not steps:
        return None
    if safe := steps & foundations(state.wanted, False).safe:
        return safe & -safe
    head_steps = steps & (state.heads | state.heads << TO_COLUMN)
    # Dig where most cards are face down, then play the waste, then send other cards home.
    habits = [
        *sorted(each(head_steps), key=lambda step: -model.depth[step >> TO_COLUMN or step]),
        *each(steps & (top | top << TO_COLUMN)),
        *each(steps & state.built),
    ]
    last_chance = state.drawn == len(state.talon) and not state.recycles_left
    for step in habits:
        if chance.random() >= HESITATION:
            return step
    return habits[0] if habits and last_chance else None
