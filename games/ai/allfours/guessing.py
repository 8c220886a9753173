"""Deals the unseen cards in ways that fit all that a seat has been shown."""

import numpy as np

from games.ai.allfours.reading import unseen_cards, voids_shown
from games.ai.allfours.simulation import bits
from games.ai.allfours.simulation.bits import Floats, Ints
from games.engine.allfours.seats import right_of
from games.engine.allfours.sight import Sight
from games.engine.cards import Suit


def seats_from_eldest(sight: Sight) -> list[int]:
    """The table's seats, in the order in which the simulation numbers them."""
    return [right_of(sight.eldest, place, sight.rules.players) for place in sight.rules.seats]


def own_cards(sight: Sight, trumps: Suit) -> Ints:
    """A mask for each seat, empty but for the viewer's."""
    hand = bits.mask(sight.hand, trumps)
    return np.array([hand * (seat == sight.seat) for seat in seats_from_eldest(sight)])


def guess_hands(
    sight: Sight, trumps: Suit, count: int, rng: np.random.Generator, odds: Floats | None = None
) -> Ints:
    """What each seat may hold now, `count` times over, with every fitting deal equally likely.

    Dealing at random and discarding misfits can take for ever late in a long hand. So the ways
    to finish a deal are counted first, and each card goes to a seat in proportion to them.
    `odds`, by seat and card number, makes the deals with that card there more or less likely.
    """
    seats, voids, cards = seats_from_eldest(sight), voids_shown(sight), unseen_cards(sight)
    known = own_cards(sight, trumps)
    room = np.array([sight.held[seat] for seat in seats]) - bits.size(known)
    # The room that is left in the hands is one number, with a digit for each seat.
    units = np.cumprod([1, *room + 1])
    has_room = np.arange(units[-1]) // units[:-1, None] % (room + 1)[:, None] > 0
    steps = np.append(units[:-1], 0)
    may_take = np.array([[card.suit not in voids[seat] for seat in seats] for card in cards])
    if odds is not None:
        may_take = may_take * odds.T[[bits.number(card, trumps) for card in cards]]
    ways = _ways_to_finish(may_take, has_room, units[:-1])

    left, takers = np.full(count, units[-1] - 1), []
    for totals, luck in zip(ways, rng.random((len(cards), count)), strict=True):
        bounds = totals.take(left, 1)
        takers.append((bounds <= luck * bounds[-1]).sum(axis=0))
        left -= steps[takers[-1]]
    card_bits = np.array([bits.mask([card], trumps) for card in cards])
    dealt = np.array(takers)
    guessed: Ints = np.column_stack([card_bits @ (dealt == place) for place in range(len(seats))])
    return known | guessed


def _ways_to_finish(may_take: Floats, has_room: Ints, units: Ints) -> list[Floats]:
    """For each card, by the room left: the ways to fill the hands exactly from it and later cards.

    The rows are running totals over where it goes: to each seat, and then to none.
    """
    states = np.arange(has_room.shape[1])
    after_taking = (states - units[:, None]) * has_room
    later, ways = (states == 0).astype(np.float64), []
    for takers in may_take[::-1]:
        totals = np.vstack([later[after_taking] * has_room * takers[:, None], later])
        for row in range(1, len(totals)):
            totals[row] += totals[row - 1]
        ways.append(totals)
        later = totals[-1]
    return ways[::-1]


def shuffled(masks: Ints, rng: np.random.Generator) -> Ints:
    """The cards of each mask, which must be of one size, in a random order."""
    cards = np.flatnonzero(bits.spread(masks)) & 63
    return rng.permuted(cards.reshape(len(masks), -1), axis=1)


def draw(weights: Floats, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Rows picked at even steps along their summed weights, and each one's share of the picks."""
    marks = (np.arange(count) + rng.random()) / count
    bounds = np.cumsum(weights, dtype=np.float64)
    rows, times = np.unique(bounds.searchsorted(marks * bounds[-1]), return_counts=True)
    return rows, times / count
