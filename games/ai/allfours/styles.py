"""The ways in which another seat may be playing, and which of them best explains its moves.

A seat is careful, as the networks are; regular, going by rules of thumb; or careless. `fits` says
how likely its moves were: by style, then by seat from the eldest, then by guessed deal.
"""

import numpy as np

from games.ai.allfours.guessing import seats_from_eldest
from games.ai.allfours.simulation.bits import Floats, Ints
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight

CAREFUL, REGULAR, RANDOM = range(3)
CARELESS = 0.1
"""The share of players whose choices mean nothing. A few odd cards mark a seat as one of them."""
REGULAR_OPPONENTS, REGULAR_PARTNERS = 0.7, 0.2
"""The sight does not say who sits where, so every deal starts afresh from these shares."""


def before_any_move(sight: Sight, count: int) -> Floats:
    """The fits to begin with, which are the shares of the styles."""

    def shares(seat: int) -> tuple[float, float, float]:
        if seat == sight.seat:
            return 1, 0, 0
        is_partner = team_of(seat) == team_of(sight.seat or 0)
        regular = REGULAR_PARTNERS if is_partner else REGULAR_OPPONENTS
        return 1 - regular - CARELESS, regular, CARELESS

    by_seat = np.array([shares(seat) for seat in seats_from_eldest(sight)], np.float64)
    return by_seat.T[:, :, None].repeat(count, 2)


def weights(fits: Floats) -> Floats:
    """How well each deal explains all the seats' moves, whatever their styles."""
    overall: Floats = fits.sum(axis=0).prod(axis=0)
    return overall


def chances_of_regular(fits: Floats) -> Floats:
    """By seat and deal."""
    chances: Floats = fits[REGULAR] / fits.sum(axis=0)
    return chances


def draw_regulars(fits: Floats, rng: np.random.Generator) -> Ints:
    """For each deal, a bit for each seat that is to play on by rules of thumb."""
    is_regular = rng.random(fits.shape[1:]) < chances_of_regular(fits)
    regulars: Ints = (1 << np.arange(len(is_regular))) @ is_regular
    return regulars
