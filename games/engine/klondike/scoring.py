"""Standard and Vegas scores. Neither has a bonus for time."""

from games.engine.klondike.moves import Action, Pile, Transfer
from games.engine.klondike.play import Step
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules

FREE_RECYCLES_WHEN_DRAWING_THREE = 3


def standard_after(score: int, rules: Rules, step: Step, after: Position) -> int:
    """The Standard score once `step` has led to `after`. It never drops below 0."""
    return max(0, score + _points(rules, step, after)) + 5 * step.turned_up


def vegas(position: Position) -> int:
    return -52 + 5 * position.cards_home


def _points(rules: Rules, step: Step, after: Position) -> int:
    if step.move is Action.RECYCLE:
        if rules.draw == 1:
            return -100
        return -20 if after.recycles > FREE_RECYCLES_WHEN_DRAWING_THREE else 0
    if not isinstance(step.move, Transfer):
        return 0
    if step.move.to is Pile.FOUNDATION:
        return 10
    return {Pile.WASTE: 5, Pile.FOUNDATION: -15}.get(step.source, 0)
