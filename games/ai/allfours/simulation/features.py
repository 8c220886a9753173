"""A decision as numbers for a network. Only what the deciding seat may know goes in.

Side suits are never named, only described, so a lesson learnt in one holds in all three.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.ai.allfours.network import Decisions
from games.ai.allfours.simulation import DEALER, bits
from games.ai.allfours.simulation.bits import (
    ACE,
    ALL,
    JACK,
    KING,
    POINTS,
    QUEEN,
    TEN,
    TRUMPS,
    TWOS,
    Bools,
    Floats,
    Ints,
    size,
)
from games.ai.allfours.simulation.hands import Hands
from games.ai.allfours.simulation.prospects import prospects
from games.ai.allfours.simulation.tells import Tells
from games.engine.allfours.rules import Rules

Features = Iterator[NDArray[Any]]
"""Each has a column for every decision, or every option, and one row or several."""

_RANKS = (1 << np.arange(13, dtype=np.int16))[:, None]


def card_decisions(hands: Hands) -> tuple[Decisions, Ints]:
    """The choice of a card in each hand, and the card that each option stands for."""
    options = np.flatnonzero(bits.spread(hands.legal()))
    rows, cards = options >> 6, options & 63
    hand = hands.held.take(hands.seat())
    unseen = ALL ^ (hands.seen | hand)
    played, voids = hands.round_the_table(hands.played), hands.round_the_table(hands.voids)[1:]
    tells = Tells(hands, unseen, played[1:], voids)
    situation = chain(
        _race(hands.rules, hands.needs, hands.turn & 1),
        _own_cards(hands, hand, unseen),
        _points_so_far(hands, hand, unseen, played),
        _other_players(hands, played, voids),
        _trick(hands, unseen, played, voids) if hands.place else (),
        _game(hands, hand, unseen),
        tells.of_seats(),
    )
    option = chain(
        _card(cards, hand[rows], unseen[rows]),
        _suit_shown(cards, hands.refused[rows], voids.take(rows, 1)),
        _card_in_trick(hands, cards, rows) if hands.place else (),
        prospects(hands, cards, rows, hand, unseen, voids),
        tells.of_cards(cards, rows),
    )
    return Decisions(_stacked(situation), _stacked(option), rows), cards


def call_decisions(rules: Rules, needs: Ints, seat: int, hand: Ints, kick: Ints) -> Decisions:
    """Two options each: to keep the kicked suit (stand, give) and to refuse it (beg, run)."""
    situation = chain(
        _race(rules, needs, np.full(len(hand), seat & 1)),
        _six_cards(hand, TRUMPS & ~hand & ~(1 << kick)),
        [_for_all(len(hand), seat == DEALER, rules.gift == "guarded")],
    )
    options = np.tile(np.eye(2, dtype=np.float32), (len(hand), 1))
    return Decisions(_stacked(situation), options, np.arange(len(hand)).repeat(2))


def _stacked(features: Iterable[NDArray[Any]]) -> Floats:
    rows = [feature if feature.ndim == 2 else feature[None] for feature in features]
    return np.concatenate(rows, dtype=np.float32).T


def _for_all(count: int, *values: float) -> Floats:
    return np.array(values, np.float32)[:, None].repeat(count, 1)


def _ranks(suit: Ints, lowest: int = 0) -> Bools:
    flags: Bools = suit.astype(np.int16) & _RANKS[lowest:] != 0
    return flags


def _steps(values: NDArray[Any], *limits: int) -> Bools:
    """Whether each value is at most each limit."""
    return values.astype(np.int8) <= np.array(limits, np.int8)[:, None]


def _race(rules: Rules, needs: Ints, team: Ints) -> Features:
    for side in team, 1 - team:
        need = np.where(side, needs[:, 1], needs[:, 0])
        yield need / 7 - 1
        yield _steps(need, 1, 2, 3, 4, 5, 6)
    yield _for_all(len(team), rules.game_points == 2, not rules.undertrump)
    yield (1 - 2 * team) * (rules.game_tie == "non-dealer")


def _six_cards(hand: Ints, unseen: Ints) -> Features:
    yield _ranks(hand)
    yield _steps(size(hand & TRUMPS), 0, 1, 2, 3)
    yield _steps(size(unseen & bits.above(hand)), 0, 1, 2, 4)
    yield _steps(size(unseen & bits.below(hand)), 0, 1, 2, 4)
    yield unseen & 1 << JACK > 0
    for suit in np.sort(bits.by_suit(hand)[:, 1:]).T:
        yield _ranks(suit, TEN)
        yield size(suit) / 2
        yield size(suit & 3)


def _own_cards(hands: Hands, hand: Ints, unseen: Ints) -> Features:
    yield _ranks(hand, TEN)
    yield _ranks(unseen, TEN)
    yield _steps(size(hand & TRUMPS), 0, 1, 2)
    yield size(hand & TRUMPS) / 3
    yield size(unseen & TRUMPS) / 6
    yield size(unseen & bits.above(hand)) / 4
    for rank in TEN, ACE:
        yield size(hand & (TWOS - 1) << rank)
    yield size(hand & (TWOS - 1) * (1 << JACK | 1 << QUEEN | 1 << KING)) / 2
    yield size(unseen & (TWOS - 1) << TEN) / 2
    yield (hand & bits.SUITS[1:, None] == 0).sum(axis=0)
    in_other_hands = hands.held_by_others / size(unseen)
    yield in_other_hands
    yield in_other_hands * size(unseen & TRUMPS) / 4
    left = hands.tricks_left
    yield _for_all(len(hand), left / 6, left == 2, left == 3, hands.length > 6, hands.length > 9)


def _points_so_far(hands: Hands, hand: Ints, unseen: Ints, played: Ints) -> Features:
    """Who leads for High, Low, Jack and Game, and how safely."""
    team = hands.turn & 1
    ours, theirs = (hand | played[0] | played[2]) & TRUMPS, (played[1] | played[3]) & TRUMPS
    for lead, rivals in (
        (np.sign(ours - theirs), bits.above(ours | theirs)),
        (np.sign(bits.lowest(theirs) - bits.lowest(ours)), bits.below(ours | theirs)),
    ):
        yield lead
        yield lead * 0.5 ** size(unseen & rivals)
    for taker in team, 1 - team:
        for holder in ours, theirs:
            yield (hands.jack_taker == taker) & (holder & 1 << JACK > 0)
    margin = (hands.taken[:, 0] - hands.taken[:, 1]) * (1 - 2 * team)
    yield margin / 20
    yield np.tanh(margin / 6)


def _game(hands: Hands, hand: Ints, unseen: Ints) -> Features:
    """The card points still to be won, and the lead for Game beside them."""
    own, hidden = bits.card_points(hand), bits.card_points(unseen)
    theirs = hidden * (hands.held_by_others / size(unseen))
    margin = (hands.taken[:, 0] - hands.taken[:, 1]) * (1 - 2 * (hands.turn & 1))
    yield from (own / 15, theirs / 20, np.tanh(2 * margin / (own + theirs + hands.stake + 1)))
    yield _steps(margin, -20, -10, -4, 3, 9, 19)
    yield _steps(size(hand & bits.SIDE & ~bits.TENS), 0, 1, 2)
    yield size(hand & TRUMPS & ~bits.under_tops(unseen)) / 2


def _other_players(hands: Hands, played: Ints, voids: Ints) -> Features:
    """The call and each seat's part in it, and the trumps that each has played or lacks."""
    yield hands.turn + 4 * hands.call == np.arange(12)[:, None]
    yield voids & TRUMPS > 0
    yield size(voids) / 26
    yield size(played[1:] & TRUMPS) / 2


def _trick(hands: Hands, unseen: Ints, played: Ints, voids: Ints) -> Features:
    yield _for_all(len(hands), *(hands.to_come == seats for seats in (2, 1, 0)))
    yield hands.winner == hands.turn ^ 2
    yield hands.stake / 10
    yield hands.led == TRUMPS
    yield hands.best < 16
    yield (hands.best & 15) / 12
    higher = size(unseen & bits.SUITS[hands.best >> 4] & -(1 << hands.best))
    yield _steps(higher, 0, 1, 3)
    jack = hands.trick & 1 << JACK
    yield jack > 0
    yield jack & played[2] > 0
    yield size(unseen & hands.led) / 6
    yield unseen & hands.led & TWOS << TEN > 0
    yield voids[:2] & hands.led > 0


def _card(cards: Ints, hand: Ints, unseen: Ints) -> Features:
    bit, shift, is_trump = 1 << (cards & 15), cards & 48, cards < 16
    own, others = hand >> shift & TRUMPS, unseen >> shift & TRUMPS
    yield is_trump
    yield _ranks(bit * is_trump, TEN)
    yield _ranks(bit * ~is_trump, TEN)
    yield (cards & 15) / 6 - 1
    yield POINTS[cards] / 5
    higher = size(others & -bit)
    yield _steps(higher, 0, 1, 2)
    yield higher / 4
    yield size(others & (bit - 1)) / 4
    yield size(own & -2 * bit) / 2
    yield size(own & (bit - 1)) / 2
    yield own == bit
    yield own & 1 << TEN > 0
    yield others & 1 << TEN > 0
    yield others > own
    yield size(others >> JACK) / 2


def _suit_shown(cards: Ints, refused: Ints, voids: Ints) -> Features:
    yield (cards >> 4 == refused) & (refused > 0)
    yield voids >> cards & 1


def _card_in_trick(hands: Hands, cards: Ints, rows: Ints) -> Features:
    yield hands.beats_best(cards, rows)
    yield hands.led[rows] >> cards & 1
