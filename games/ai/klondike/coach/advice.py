"""The coach's move. Importing this loads no Numba, so a server may name it."""

from enum import Enum, auto
from typing import NamedTuple

from games.ai.klondike.bits import each
from games.ai.klondike.choices import safe_steps
from games.ai.klondike.coach.knowledge import Knowledge
from games.ai.klondike.coach.plans import DRAW, legal_steps, plan_in, turns_up
from games.ai.klondike.model import TO_COLUMN, Step
from games.ai.klondike.spelling import spell_out
from games.engine.klondike.moves import Action, Move
from games.engine.klondike.play import advance
from games.engine.klondike.recall import Recall


class Aim(Enum):
    """What the last move of a plan does."""

    SAFE = auto()
    """It sends home a card that no win needs in a column."""
    LOOK = auto()
    """It goes on through a stock that has unseen cards, and can be gone through again freely."""
    TURN_UP = auto()
    """It turns up a card in a column."""
    NEW_CARD = auto()
    """It brings an unseen card of the stock or waste nearer, or shows one."""
    WIN = auto()
    """It is on a line that is sure to win."""
    SCORE = auto()
    """It sends a card home, in a game where the coach finds nothing better."""


class Advice(NamedTuple):
    plan: tuple[Move, ...]
    """It names only cards that the player has seen, or can tell by elimination."""
    aim: Aim

    @property
    def move(self) -> Move:
        return self.plan[0]


def best_move(known: Recall, seed: int = 0) -> Advice | None:
    """None when nothing is left to do. Following it always comes to an end."""
    from games.ai.klondike.coach.choosing import best_plan, sure_win

    if known.sight.is_over:
        return None
    knowledge = Knowledge(known)
    model, start = knowledge.model, knowledge.model.start
    steps = legal_steps(knowledge, start, knowledge.draws(start)[0])
    if safe := safe_steps(model, start, steps):
        ways = (_spelled(knowledge, (step,), Aim.SAFE) for step in each(safe))
        return min(ways, key=lambda advice: len(advice.plan))
    if knowledge.can_come_round and not knowledge.has_seen_the_talon:
        return _spelled(knowledge, (DRAW,), Aim.LOOK)
    if (line := sure_win(knowledge)) and (plan := plan_in(knowledge, line)):
        return _spelled(knowledge, plan.steps, Aim.WIN)
    if plan := best_plan(knowledge, seed):
        aim = Aim.TURN_UP if turns_up(model, plan.state, plan.steps[-1]) else Aim.NEW_CARD
        return _spelled(knowledge, plan.steps, aim)
    home = steps & (1 << TO_COLUMN) - 1
    return _spelled(knowledge, (home & -home,), Aim.SCORE) if home else None


def _spelled(knowledge: Knowledge, steps: tuple[Step, ...], aim: Aim) -> Advice:
    position = knowledge.position
    moves = list(spell_out(knowledge.rules, position, [step for step in steps if step != DRAW]))
    if steps[-1] == DRAW:
        for move in moves:
            position, _ = advance(knowledge.rules, position, move)
        moves.append(Action.DRAW if position.stock else Action.RECYCLE)
    return Advice(tuple(moves), aim)
