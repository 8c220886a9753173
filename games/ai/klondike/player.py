"""An ordinary player, simulated: sound habits, no plan, and no sight of hidden cards."""

from random import Random

from games.ai.klondike.bits import each
from games.ai.klondike.foundations import FULL, foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step, card_of

# How often the player follows a whim instead of a habit, and how often they overlook a move.
WHIM = 0.25
OVERSIGHT = 0.03
# The player gives up after turning the waste over this many times without playing a card.
PATIENCE = 2


def wins(model: Model, chance: Random) -> bool:
    """Play the game once. The player never undoes a move or takes a card back."""
    state, idle_passes = model.start, 0
    while state.wanted != FULL:
        if step := choose(model, state, chance):
            state, idle_passes = model.play(state, step), 0
        elif state.drawn < len(state.talon):
            state = model.turn_stock(state)
        elif state.recycles_left and idle_passes < PATIENCE:
            state, idle_passes = model.turn_stock(state), idle_passes + 1
        else:
            return False
    return True


def choose(model: Model, state: State, chance: Random) -> Step | None:
    """A step with the face-up cards or the top of the waste, or None to draw."""
    top = state.talon[state.drawn - 1] if state.drawn else 0
    steps = model.steps(state, top)
    if safe := steps & foundations(state.wanted, False).safe:
        return safe & -safe
    habits = _by_habit(model, state, steps, top) if steps else []
    if not habits:
        return None
    can_draw = state.drawn < len(state.talon) or state.recycles_left
    if can_draw and chance.random() < OVERSIGHT:
        return None
    return chance.choice(habits) if chance.random() < WHIM else habits[0]


def _by_habit(model: Model, state: State, steps: int, top: int) -> list[Step]:
    """Dig where most cards are face down, then play the waste, then send other cards home."""
    digging = each(steps & (state.heads | state.heads << TO_COLUMN))
    return [
        *sorted(digging, key=lambda step: -model.depth[card_of(step)]),
        *each(steps & top << TO_COLUMN),
        *each(steps & top),
        *each(steps & state.built),
    ]
