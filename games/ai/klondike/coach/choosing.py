"""Picks the plan that wins in most guesses. Effort is counted in steps, never in time."""

from itertools import count
from math import ceil, log2

from games.ai.klondike.coach.guessing import BATCH, GUESSES, Trial
from games.ai.klondike.coach.knowledge import Knowledge
from games.ai.klondike.coach.plans import Plan, plan_in, shortest_plans, turns_up
from games.ai.klondike.compiled.solving import CompiledSearch
from games.ai.klondike.model import Step
from games.ai.klondike.shortening import shorten

NEAREST_PLANS = 12
STATES_FOR_MORE_PLANS = 100
STATES_FOR_ANY_PLAN = 3000
SUGGESTIONS = range(GUESSES - 8, GUESSES)
"""The guesses whose winning lines are tried as plans too, since a good one may be long."""
TRIES_A_ROUND = 480
STEPS_TO_SCORE = 400
STEPS_TO_SUGGEST = 2000
STEPS_TO_SOLVE = 400_000
REVISIONS = 150


def best_plan(knowledge: Knowledge, seed: int) -> Plan | None:
    """The better half goes on to more guesses, until one is left.

    A tie goes to a plan that turns up a card, and then to the shorter.
    """
    plans = sorted(
        _plans(knowledge, seed),
        key=lambda plan: (
            not turns_up(knowledge.model, plan.state, plan.steps[-1]),
            len(plan.steps),
        ),
    )
    if len(plans) < 2:
        return plans[0] if plans else None
    trials = [
        Trial.of(knowledge, plan.state, plan.steps[-1], seed, STEPS_TO_SCORE) for plan in plans
    ]
    wins, tried = dict.fromkeys(range(len(plans)), 0), 0
    for _ in range(ceil(log2(len(plans)))):
        guesses = range(tried, tried := tried + BATCH * ceil(TRIES_A_ROUND / len(wins) / BATCH))
        wins = {n: so_far + trials[n].wins(guesses) for n, so_far in wins.items()}
        ranked = sorted(wins, key=lambda n: (-wins[n], n))
        wins = {n: wins[n] for n in ranked[: ceil(len(ranked) / 2)]}
    return plans[ranked[0]]


def sure_win(knowledge: Knowledge) -> list[Step] | None:
    """A winning line, if the place of every card is known."""
    if not knowledge.is_complete:
        return None
    search, revisions = CompiledSearch(knowledge.model, knowledge.returnable), count()
    search.run(lambda: search.steps >= STEPS_TO_SOLVE)
    return search.line and shorten(
        knowledge.model, search.line, lambda: next(revisions) > REVISIONS
    )


def _plans(knowledge: Knowledge, seed: int) -> list[Plan]:
    plans: list[Plan] = []
    for states, found in enumerate(shortest_plans(knowledge)):
        plans += found
        if len(plans) >= NEAREST_PLANS or states >= (
            STATES_FOR_MORE_PLANS if plans else STATES_FOR_ANY_PLAN
        ):
            break
    here = Trial.of(knowledge, knowledge.model.start, 0, seed, STEPS_TO_SUGGEST)
    lines = here.winning_lines(SUGGESTIONS)
    plans += filter(None, (plan_in(knowledge, line) for line in lines))
    by_ending = {(plan.state, plan.steps[-1]): plan for plan in reversed(plans)}
    return list(by_ending.values())[::-1]
