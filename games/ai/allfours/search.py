"""Tries moves in many likely deals, and plays each to the end of the hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.ai.allfours import styles
from games.ai.allfours.guessing import draw
from games.ai.allfours.inference import read_deals, read_hands
from games.ai.allfours.instinct import Instinct, trained
from games.ai.allfours.simulation import bits, habits
from games.ai.allfours.simulation.bits import Ints
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.hands import SETTLED_BY
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight
from games.engine.cards import Card


class Effort(NamedTuple):
    """Counted in deals and not in time, so that a seed gives one answer however busy the server."""

    guesses: int
    """Deals weighed against the calls and the play so far."""
    trials: int
    """Deals drawn from those, by weight, and played out."""


def try_moves(
    sight: Sight, moves: Sequence[Move], effort: Effort, seed: int | None
) -> dict[Move, float]:
    """The chance that this seat's team wins the game after each move, tried in the same deals."""
    instinct = trained(sight.rules.players)
    # NumPy takes no negative seed.
    rng = np.random.default_rng(None if seed is None else seed % 2**64)
    if sight.trumps is None:
        deals, fits = read_deals(sight, instinct, effort.guesses, rng)
        rows, shares = draw(styles.weights(fits), effort.trials, rng)
        regulars, each = styles.draw_regulars(fits, rng), np.tile(rows, len(moves))
        calls = np.concatenate([_calls(move, instinct, deals, regulars)[rows] for move in moves])
        outcome = instinct.deal_out(deals.only(each), calls, regulars[each])
    else:
        hands, fits = read_hands(sight, instinct, effort.guesses, rng)
        rows, shares = draw(styles.weights(fits), effort.trials, rng)
        regulars, each = styles.draw_regulars(fits, rng), np.tile(rows, len(moves))
        hands = hands[each]
        cards = [bits.number(move, sight.trumps) for move in moves if isinstance(move, Card)]
        habits.play_and_tell(hands, np.repeat(cards, len(rows)))
        outcome = instinct.play_out(hands, regulars[each])
    chances = instinct.race(sight.rules).chances(outcome).reshape(len(moves), -1) @ shares
    if team_of(sight.seat or 0) == team_of(sight.dealer):
        chances = 1 - chances
    return dict(zip(moves, chances.clip(0, 1).tolist(), strict=True))


def _calls(move: Move, instinct: Instinct, deals: Deals, regulars: Ints) -> Ints:
    """What settles trumps in each deal, after this move."""
    if move is Call.BEG:
        return instinct.answers(deals, regulars)
    return np.full(len(deals.kick), SETTLED_BY.index(move))
