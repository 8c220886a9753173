"""The race to the target: chalking points, and what a score is worth."""

from typing import NamedTuple

import numpy as np

from games.ai.allfours.simulation.bits import Bools, Floats, Ints

LONGEST = 14


def is_running(needs: Ints) -> Bools:
    return (needs[:, 0] > 0) & (needs[:, 1] > 0)


def chalk(needs: Ints, team: Ints | Bools | int, points: Ints | Bools | int) -> Ints:
    """The needs after a team scores. Once either has gone out, nothing more is counted."""
    scorer = np.expand_dims(team, -1) == np.arange(2)
    scored: Ints = scorer * (points * is_running(needs))[:, None]
    return needs - np.minimum(scored, needs)


class Outcome(NamedTuple):
    """How each deal ended."""

    needs: Ints
    was_played: Bools
    """If not, the game ended early or the same dealer deals again."""


class Race(NamedTuple):
    table: Floats
    """The chance of the team about to deal, by its own need and then the other team's."""

    def chances(self, outcome: Outcome) -> Floats:
        """Team 0's chance of winning the game. After a played hand the deal is theirs."""
        ours, theirs = outcome.needs.T
        dealing: Floats = self.table[ours, theirs]
        not_dealing: Floats = 1 - self.table[theirs, ours]
        return np.where(outcome.was_played, dealing, not_dealing)

    def chalk_worth(self, needs: Ints) -> Floats:
        """About how much one point moves the chance at this score, and never quite nothing."""
        ours, theirs = needs.T
        better: Floats = self.table[np.maximum(ours - 2, 0), theirs]
        worse: Floats = self.table[ours, np.maximum(theirs - 2, 0)]
        return (better - worse) / 4 + 0.015
