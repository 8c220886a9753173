"""The ways to see another card. Until one is seen nothing new is known, so each is a whole plan."""

from collections.abc import Iterator
from typing import NamedTuple

from games.ai.klondike.bits import each
from games.ai.klondike.choices import must_follow, safe_steps
from games.ai.klondike.coach.knowledge import Knowledge
from games.ai.klondike.foundations import FULL, foundations
from games.ai.klondike.model import TO_COLUMN, Model, State, Step, card_of
from games.ai.klondike.visited import Visited

DRAW: Step = 0
"""As a plan's last step: draw until an unseen card shows."""


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    state: State
    """Before its last step, or after it if that is `DRAW`."""


def shortest_plans(knowledge: Knowledge) -> Iterator[list[Plan]]:
    """The plans that end at each state in turn, the nearest first.

    A last step that was open earlier is left out, since seeing its card sooner is never worse.
    So is a draw that passes up the turning of a card.
    """
    model, visited = knowledge.model, Visited(knowledge.model)
    visited.add(model.start)
    queue: list[tuple[tuple[Step, ...], State, int, int | None]] = [((), model.start, 0, None)]
    for line, state, open_earlier, follow_ups in queue:
        reach, after_drawing = knowledge.draws(state)
        steps = legal_steps(knowledge, state, reach)
        safe = 0 if follow_ups is not None else safe_steps(model, state, steps)
        forced = safe & -safe
        plans = []
        for step in each(forced or (steps if follow_ups is None else steps & follow_ups)):
            after = model.play(state, step)
            if ends_a_plan(knowledge, state, step, after):
                if forced or not step & open_earlier:
                    plans.append(Plan((*line, step), state))
                continue
            following = must_follow(model, state, step, after)
            if following is not None or visited.add(after):
                queue.append(((*line, step), after, open_earlier if forced else steps, following))
        if after_drawing and not (forced or any(turns_up(model, state, s) for s in each(steps))):
            plans.append(Plan((*line, DRAW), after_drawing))
        yield plans


def plan_in(knowledge: Knowledge, line: list[Step]) -> Plan | None:
    """As much of a line as needs no guess. The line may be played on other unseen cards."""
    state = knowledge.model.start
    for n, step in enumerate(line):
        reach, after_drawing = knowledge.draws(state)
        if not step & legal_steps(knowledge, state, reach):
            return after_drawing and Plan((*line[:n], DRAW), after_drawing)
        after = knowledge.model.play(state, step)
        if ends_a_plan(knowledge, state, step, after):
            return Plan(tuple(line[: n + 1]), state)
        state = after
    return None


def legal_steps(knowledge: Knowledge, state: State, reach: int) -> int:
    barred = foundations(state.wanted, True).home & ~knowledge.returnable
    return knowledge.model.steps(state, reach) & ~(barred << TO_COLUMN)


def turns_up(model: Model, state: State, step: Step) -> bool:
    return bool(card_of(step) & state.heads and model.depth[card_of(step)])


def ends_a_plan(knowledge: Knowledge, state: State, step: Step, after: State) -> bool:
    if turns_up(knowledge.model, state, step) or after.wanted == FULL:
        return True
    has_uncovered = len(after.talon) < len(state.talon) and not knowledge.has_seen_the_talon
    return has_uncovered and knowledge.shows_unseen(after.talon, after.drawn)
