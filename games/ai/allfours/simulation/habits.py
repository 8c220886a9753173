"""Regular's rules of thumb for many hands at once, and what a card says of one who follows them.

`club.py` is the plain statement of the rules, and a test holds the two together. Here they are a
list of wishes, each a set of cards. Regular plays from the first wish that it can meet.
"""

from collections.abc import Iterator

import numpy as np

from games.ai.allfours import club
from games.ai.allfours.simulation import ELDEST, bits
from games.ai.allfours.simulation.bits import (
    ALL,
    BEATING,
    CARDS,
    JACK,
    SIDE,
    SUITS,
    TEN,
    TENS,
    TRUMPS,
    TWOS,
    Bools,
    Ints,
)
from games.ai.allfours.simulation.hands import Hands

Wishes = Iterator[tuple[Ints, bool]]
"""Sets of cards, each with whether its highest is wanted or its lowest."""
HIGHEST, LOWEST = True, False

_JACK, _TEN = 1 << JACK, 1 << TEN
_SMALL = TWOS * (_TEN - 1)
_HONOURS = ALL & ~_SMALL & ~TENS
_CHEAPEST_FIRST = SIDE & ~TENS, TRUMPS & ~_TEN & ~_JACK, SIDE & TENS, _TEN | _JACK
_TRUMP_WORTHS = bits.spread(np.arange(TRUMPS + 1))[:, :13] @ [
    club.TRUMP_WORTH.get(CARDS[rank].rank, club.PLAIN_TRUMP_WORTH) for rank in range(13)
]


def would_keep(needs: Ints, seat: int, hand: Ints, kick: Ints) -> Bools:
    """Where Regular would stand as the eldest, or like to give as the dealer."""
    if seat == ELDEST:
        ours, theirs = needs.T
        enough = np.full(len(hand), club.ENOUGH_TO_STAND)
    else:
        ours, theirs = needs[:, 1], needs[:, 0] - 1
        enough = club.ENOUGH_TO_GIVE + (theirs <= 1)
    suit = TRUMPS & ~(1 << kick)
    has_high, has_low = (bits.size(hand & end) for end in (bits.tops(suit), bits.lowest(suit)))
    goes_out = (has_high + has_low >= ours) & (theirs + has_high > 1)
    keeps: Bools = goes_out | (_TRUMP_WORTHS[hand & TRUMPS] > enough - 0.01)
    return keeps


def would_play(hands: Hands) -> Ints:
    """Regular's card in each hand, as a mask: it may like one rank as well in several suits."""
    legal = hands.legal()
    wishes, wants_highest, first = _first_wish(hands, hands.held.take(hands.seat()), legal)
    cards = wishes[first, np.arange(len(hands))] & legal
    return np.where(wants_highest, bits.highest_ranked(cards), bits.lowest_ranked(cards))


def play_and_tell(hands: Hands, cards: Ints) -> None:
    """Play these cards, and note in `denied` those that Regular would sooner have played."""
    if hands.tricks_left > 1:
        hands.denied.ravel()[hands.seat()] |= _passed_over(hands, cards)
    hands.play(cards)


def _passed_over(hands: Hands, cards: Ints) -> Ints:
    """Worked out as an onlooker would, who sees this card and none of the others in the hand."""
    bit, rows, rank = 1 << cards, np.arange(len(hands)), 1 << (cards & 15)
    wishes, wants_highest, first = _first_wish(hands, bit, bit)
    sooner = wishes[first, rows] & TWOS * np.where(wants_highest, TRUMPS & -2 * rank, rank - 1)
    sooner |= np.bitwise_or.reduce(wishes * (np.arange(len(wishes))[:, None] < first))
    if not hands.place:
        sooner |= SUITS[cards >> 4] & SIDE & TENS
    unseen = ALL ^ hands.seen
    passed: Ints = sooner & ~bit & np.where(bit & ~hands.led & SIDE, unseen, hands.allowed(unseen))
    return passed


def _first_wish(hands: Hands, hand: Ints, legal: Ints) -> tuple[Ints, Bools, Ints]:
    """A row for each wish; and of the first that a legal card meets, its end and its number."""
    unseen = ALL ^ (hands.seen | hand)
    safe = _unbeatable(hands, unseen)
    habits = _following if hands.place else _leading
    sets, ends = zip(
        *habits(hands, hand, legal, unseen, safe), *_cheapest(legal | ALL), strict=True
    )
    wishes = np.array(sets)
    countdown = np.arange(len(wishes), 0, -1, dtype=np.uint8)[:, None]
    first = len(wishes) - ((wishes & legal != 0) * countdown).max(axis=0).astype(np.int64)
    return wishes, np.array(ends)[first], first


def _unbeatable(hands: Hands, unseen: Ints) -> Ints:
    """The cards that no opponent still to play can beat."""
    voids = hands.round_the_table(hands.voids)
    theirs = unseen & ~(voids[1] & voids[3] if hands.to_come == 3 else voids[1])
    theirs *= hands.to_come > 0
    safe: Ints = ALL & ~bits.under_tops(theirs) & ~(SIDE * (theirs & TRUMPS > 0))
    return safe


def _cheapest(cards: Ints) -> Wishes:
    return ((cards & kind, LOWEST) for kind in _CHEAPEST_FIRST)


def _leading(hands: Hands, hand: Ints, legal: Ints, unseen: Ints, safe: Ints) -> Wishes:
    yield safe & _JACK, LOWEST
    yield (BEATING[JACK] & ~bits.under_tops(unseen)) * (unseen & _JACK > 0), HIGHEST
    yield safe & TENS, LOWEST

    spare = SIDE & ~(((legal & TENS) >> TEN) * TRUMPS)
    least = legal & spare & _SMALL | bits.lowest_ranked(legal & spare)
    lengths = np.where(least & SUITS[:, None], bits.size(hand & SUITS[:, None]), 99)
    shortest = SUITS @ (lengths == lengths.min(axis=0)) & spare
    yield shortest & _SMALL, LOWEST
    yield spare & _SMALL, LOWEST
    yield shortest, LOWEST


def _following(hands: Hands, hand: Ints, legal: Ints, unseen: Ints, safe: Ints) -> Wishes:
    ahead = BEATING[hands.best]
    winners, sure = ahead & (safe | ~_JACK), ahead & safe
    is_partners = hands.winner == hands.turn ^ 2
    is_won = is_partners & (safe >> hands.best & 1 > 0)

    for_the_jack = winners * ((hands.trick & _JACK > 0) & ~is_won)
    yield from _cheapest(for_the_jack & safe)
    yield for_the_jack & TRUMPS, HIGHEST

    is_master = unseen & BEATING[JACK] == 0
    yield (sure & _JACK | _JACK * is_won) * ~(is_master & is_partners), LOWEST
    if hands.place == 2:
        is_bare = (hand & TRUMPS == _JACK) & ~is_master
        yield (ahead & _JACK) * (is_bare & (hands.led != TRUMPS)), LOWEST

    yield (SIDE & TENS | _TEN * (legal & SIDE == 0)) * is_won, LOWEST
    yield (SIDE & _HONOURS) * is_won, HIGHEST
    yield sure & TENS, LOWEST

    for_a_ten = winners * ((hands.stake >= 10) & ~is_won & ~(is_partners & (hands.best < 16)))
    yield for_a_ten & safe & SIDE, LOWEST
    yield for_a_ten & TRUMPS & ~_TEN & ~_JACK, LOWEST
    yield for_a_ten & TRUMPS, LOWEST
    yield for_a_ten, HIGHEST

    yield winners & SIDE & TENS, LOWEST
    yield (winners & SIDE) * ~is_partners, HIGHEST
    yield (winners & TRUMPS & _SMALL) * (~is_partners & (hands.stake >= club.WORTH_A_TRUMP)), LOWEST
