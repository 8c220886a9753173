"""Hints and reviews, judged only on what the player could know."""

from typing import NamedTuple

from games.ai.allfours.reasons import Reason, reason_for
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.sight import Sight

__all__ = ["Hint", "Judgement", "Reason", "hint", "judge"]


class Hint(NamedTuple):
    move: Move
    reason: Reason


class Judgement(NamedTuple):
    best: Move
    reason: Reason
    """Why `best` is good."""
    chance_best: float
    chance_played: float
    """Never more than `chance_best`."""


def hint(sight: Sight, seed: int | None = None) -> Hint:
    """What the expert would do in this seat, and why."""
    if not sight.legal:
        raise ValueError("it is not this seat's turn")
    move = sight.legal[0] if len(sight.legal) == 1 else _think(sight, [], seed)[0]
    return Hint(move, reason_for(sight, move))


def judge(sight: Sight, played: Move, seed: int | None = None) -> Judgement:
    """Compare a move with the hint, by this team's chance of winning the game after each.

    A move that does as well as the hint is itself called the best.
    """
    if played not in sight.legal:
        raise ValueError(f"{played} is not a legal move for this seat")
    best, chances = _think(sight, [played], seed)
    if chances[played] >= chances[best] and not (played is Call.GIVE and sight.gift_is_fatal):
        best = played
    return Judgement(best, reason_for(sight, best), chances[best], chances[played])


def _think(sight: Sight, others: list[Move], seed: int | None) -> tuple[Move, dict[Move, float]]:
    from games.ai.allfours import expert

    return expert.ponder(sight, others, seed)
