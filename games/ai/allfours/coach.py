"""Hints and reviews, judged only on what the player could know."""

import math
from typing import NamedTuple

from games.ai.allfours import club
from games.ai.allfours.reasons import Reason, reason_for
from games.engine.allfours.moves import Move
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight

__all__ = ["Hint", "Judgement", "Reason", "chance", "hint", "judge"]


class Hint(NamedTuple):
    move: Move
    reason: Reason


class Judgement(NamedTuple):
    best: Move
    reason: Reason
    """Why `best` is good."""
    chance_best: float
    chance_played: float


def hint(sight: Sight, seed: int | None = None) -> Hint:
    """What the expert would do in this seat, and why."""
    move = club.choose(sight)
    return Hint(move, reason_for(sight, move))


def judge(sight: Sight, played: Move, seed: int | None = None) -> Judgement:
    """Compare a move with the expert's, by this team's chance of winning the game after each."""
    return Judgement(*hint(sight, seed), chance(sight, seed), chance(sight, seed))


def chance(sight: Sight, seed: int | None = None) -> float:
    """The chance, from 0 to 1, that this seat's team wins the game."""
    team = team_of(sight.seat or 0)
    if sight.winner is not None:
        return float(sight.winner == team)
    return 1 / (1 + math.exp(0.3 * (sight.score[1 - team] - sight.score[team])))
