"""Finds what each score is worth."""

import numpy as np

from games.ai.allfours.instinct import Instinct
from games.ai.allfours.simulation.bits import Floats, Ints
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.race import LONGEST, Outcome, Race
from games.engine.allfours.rules import Rules


def guessed_race() -> Floats:
    """A table to begin with: a lead counts for more as the finish nears."""
    dealers, others = np.mgrid[: LONGEST + 1, : LONGEST + 1]
    table: Floats = 1 / (1 + np.exp(1.3 * (dealers - others - 0.5) / np.sqrt(dealers + others + 1)))
    table[:, 0], table[0, :] = 0, 1
    return table


def measured_race(instinct: Instinct, rules: Rules, packs: Ints) -> Floats:
    """Play one hand from every score, and work back from the finish.

    Every score gets the same packs, so that luck cancels between neighbouring scores.
    """
    needs = range(1, LONGEST + 1)
    outcomes = {(d, o): _one_hand(instinct, rules, d, o, packs) for d in needs for o in needs}
    race = Race(guessed_race())
    # Scores depend on their mirror images and, through redeals, on themselves: sweep until settled.
    for _ in range(12):
        for score, outcome in outcomes.items():
            race.table[score] = 1 - race.chances(outcome).mean()
    return race.table


def _one_hand(instinct: Instinct, rules: Rules, dealers: int, others: int, packs: Ints) -> Outcome:
    deals = Deals.of(rules, np.tile([others, dealers], (len(packs), 1)), packs)
    return instinct.deal_out(deals, instinct.calls(deals))
