"""Tells luck from skill in a finished game, by the coach's judgement of each move."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from games.ai.klondike.coach.advice import Advice
from games.ai.klondike.coach.judging import Judgement
from games.engine.klondike.game import Line
from games.engine.klondike.recall import recall_of
from games.engine.klondike.rules import Rules
from games.klondike.display import instructions, reasons
from games.klondike.solving.coach_cache import states_along

MOST_MISTAKES = 3


class Mistake(NamedTuple):
    at: int
    """How many moves came before it."""
    before: int
    after: int
    """The chances in a hundred, whatever card the move then showed."""
    played: str
    better: str
    why: str


def account(rules: Rules, line: Line, judged: Sequence[Judgement], losing: range) -> dict[str, Any]:
    """`losing` holds the move that lost the game. The last judgement is of a position alone."""
    chances = [round(100 * each.chance) for each in judged]
    slips = {at: each.better for at, each in enumerate(judged) if each.better}
    worst = sorted(slips, key=lambda at: (at not in losing, -judged[at].cost))[:MOST_MISTAKES]
    count = len(judged) - 1
    return {
        "judged": count,
        "graph": " ".join(f"{at},{100 - chance}" for at, chance in enumerate(chances)),
        "chances": {"first": chances[0], "best": max(chances), "last": chances[-1]},
        "mistakes": [_mistake(rules, line, at, judged[at], slips[at]) for at in sorted(worst)],
        "is_to_blame": any(at in losing for at in slips),
        "is_bad_luck": bool(losing) and losing[-1] < count and not slips.keys() & losing,
    }


def _mistake(rules: Rules, line: Line, at: int, judged: Judgement, better: Advice) -> Mistake:
    known = recall_of(next(islice(states_along(rules, line), at, None)))
    # The cost is measured more closely than the chance, and can come out above it.
    before = max(judged.chance, judged.cost)
    return Mistake(
        at,
        round(100 * before),
        round(100 * (before - judged.cost)),
        instructions.for_move(known.sight, line.moves[at]),
        reasons.what_to_do(known, better),
        reasons.why(better),
    )
