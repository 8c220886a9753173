"""Teaches a network how much each option gains over the others."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.ai.allfours.network import Decisions, Network, likelihoods
from games.ai.allfours.simulation.bits import Floats, Ints

FOCUS = 0.2
"""In chalks. An option that looks worse by this much is studied e times less."""
LEAST_ATTENTION = 0.1
"""The share spread evenly over the options, so that a wrong opinion can still be corrected."""
PIECES_A_BATCH, PIECES_KEPT, REVISIONS = 8, 3000, 4
"""Lessons are cut up and kept, so that a batch mixes many tables and each piece is used again."""
DECAY = 0.02
"""How hard weights are pulled towards 0, so that what was only luck is forgotten."""


class Lesson(NamedTuple):
    decisions: Decisions
    gains: Floats
    """How each option turned out, in chalks. Only differences within a decision matter."""

    @classmethod
    def joined(cls, lessons: Sequence["Lesson"]) -> "Lesson":
        situations, options, owners = zip(*(lesson.decisions for lesson in lessons), strict=True)
        starts = np.cumsum([0, *map(len, situations[:-1])])
        renumbered = [own + start for own, start in zip(owners, starts, strict=True)]
        decisions = Decisions(*map(np.concatenate, (situations, options, renumbered)))
        return cls(decisions, np.concatenate([lesson.gains for lesson in lessons]))

    def only(self, rows: Ints) -> "Lesson":
        """These decisions, in this order."""
        situations, options, owners = self.decisions
        starts = owners.searchsorted(rows)
        counts = owners.searchsorted(rows, "right") - starts
        kept = np.arange(counts.sum()) + (starts - counts.cumsum() + counts).repeat(counts)
        decisions = Decisions(situations[rows], options[kept], np.arange(len(rows)).repeat(counts))
        return Lesson(decisions, self.gains[kept])


def untrained(like: Decisions, first: int, second: int, rng: np.random.Generator) -> Network:
    """A network for such decisions, with hidden layers of these widths and no opinions."""

    def noise(inputs: int, outputs: int) -> Floats:
        return rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)

    return Network(
        from_situation=noise(like.situations.shape[1], first),
        from_option=noise(like.options.shape[1], first),
        first_bias=np.zeros(first, np.float32),
        from_first=noise(first, second),
        second_bias=np.zeros(second, np.float32),
        from_second=noise(second, 1).ravel() / 10,
    )


def attention(scores: Floats, owners: Ints) -> Floats:
    """How much each option counts. A small network does best to learn the close contests."""
    evenly = 1 / np.bincount(owners)[owners]
    shares: Floats = (1 - LEAST_ATTENTION) * likelihoods(scores / FOCUS, owners)
    return shares + LEAST_ATTENTION * evenly


def gradient(network: Network, lesson: Lesson) -> Network:
    """For each weight, the way downhill on half the variance of the errors within a decision."""
    situations, options, owners = lesson.decisions
    first, second = network.layers(lesson.decisions)
    scores = second @ network.from_second
    shares, errors = attention(scores, owners), lesson.gains - scores
    errors -= np.bincount(owners, shares * errors)[owners]
    by_score = (shares * errors / len(situations)).astype(np.float32)
    by_second = np.outer(by_score, network.from_second) * (second > 0)
    by_first = by_second @ network.from_first.T * (first > 0)
    return Network(
        from_situation=situations[owners].T @ by_first,
        from_option=options.T @ by_first,
        first_bias=by_first.sum(axis=0),
        from_first=first.T @ by_second,
        second_bias=by_second.sum(axis=0),
        from_second=by_score @ second,
    )


class Learner:
    """Follows the gradient with Adam, changing the network in place."""

    def __init__(self, network: Network, batch: int) -> None:
        self._network, self._batch, self._steps = network, batch, 0
        self._means = [np.zeros_like(weights) for weights in network]
        self._squares = [np.zeros_like(weights) for weights in network]
        self._pieces: deque[Lesson] = deque(maxlen=PIECES_KEPT)

    def study(self, lesson: Lesson, rate: float, rng: np.random.Generator) -> None:
        order = rng.permutation(len(lesson.decisions.situations))
        count = max(1, len(order) * PIECES_A_BATCH // self._batch)
        self._pieces.extend(map(lesson.only, np.array_split(order, count)))
        for _ in range(max(1, REVISIONS * count // PIECES_A_BATCH)):
            picks = rng.integers(len(self._pieces), size=PIECES_A_BATCH)
            batch = Lesson.joined([self._pieces[pick] for pick in picks])
            self._step(gradient(self._network, batch), rate)

    def _step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, slope, mean, square in zip(
            self._network, slopes, self._means, self._squares, strict=True
        ):
            # The tiny terms keep an idle weight's averages from turning denormal, which is slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.001 * (slope * slope + 1e-20 - square)
            weights += rate * (unbiased * mean / (np.sqrt(square) + 1e-8) - DECAY * weights)
