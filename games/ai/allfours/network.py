"""A small neural network that scores each option of a decision."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.ai.allfours.simulation.bits import Floats, Ints

AT_ONCE = 160
"""Decisions scored together: few enough for their layers to stay in the processor's cache."""


class Decisions(NamedTuple):
    situations: Floats
    """A row for each decision."""
    options: Floats
    """A row for each option, with those of one decision together."""
    owners: Ints
    """The decision to which each option belongs."""


class Network(NamedTuple):
    """Two hidden layers. A situation's share of the first is worked out once for its options."""

    from_situation: Floats
    from_option: Floats
    first_bias: Floats
    from_first: Floats
    second_bias: Floats
    from_second: Floats

    def layers(self, decisions: Decisions) -> tuple[Floats, Floats]:
        shared = decisions.situations @ self.from_situation
        shared += self.first_bias
        first = decisions.options @ self.from_option
        first += shared.take(decisions.owners, 0)
        second = _rectified(first) @ self.from_first
        second += self.second_bias
        return first, _rectified(second)

    def scores(self, decisions: Decisions) -> Floats:
        return np.concatenate(
            [self.layers(part)[1] @ self.from_second for part in _parts(decisions)]
        )


def _rectified(layer: Floats) -> Floats:
    # NumPy compares with a row of zeros twice as fast as with the number.
    return np.maximum(layer, np.zeros(layer.shape[1], layer.dtype), out=layer)


def _parts(decisions: Decisions) -> Iterator[Decisions]:
    situations, options, owners = decisions
    for first in range(0, len(situations), AT_ONCE):
        start, end = owners.searchsorted((first, first + AT_ONCE))
        yield Decisions(
            situations[first : first + AT_ONCE], options[start:end], owners[start:end] - first
        )


def likelihoods(scores: Floats, owners: Ints) -> Floats:
    """Turn scores into how often each option is chosen: a softmax within each decision."""
    weights = np.exp(scores - scores[favourites(scores, owners)][owners], dtype=np.float64)
    shares: Floats = weights / np.bincount(owners, weights)[owners]
    return shares


def favourites(scores: Floats, owners: Ints) -> Ints:
    """The index of each decision's best option."""
    starts = owners.searchsorted(np.arange(owners[-1] + 1))
    tops = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[owners])
    return tops[np.searchsorted(tops, starts)]
