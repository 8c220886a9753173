"""The expert: plays by instinct, and stops to think when a close choice matters."""

from collections.abc import Mapping

import numpy as np

from games.ai.allfours import club
from games.ai.allfours.inference import needs_now, own_hand, wish_to_keep
from games.ai.allfours.instinct import trained
from games.ai.allfours.reading import Reading, points
from games.ai.allfours.search import Effort, try_moves
from games.ai.allfours.simulation import DEALER, ELDEST, bits
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.sight import Sight
from games.engine.allfours.trick import strength
from games.engine.cards import Card, Rank

EFFORT = Effort(guesses=250, trials=250)
COACHS_EFFORT = Effort(guesses=500, trials=400)
MOST_CANDIDATES = 3
DOUBTFUL = 0.08
"""In chalks. The network's favourite is searched against the moves that it thinks this close."""
INSTINCT_IN_TRIALS = 150
"""The network's opinion counts for as much as this many deals played out."""
NEARLY_EQUAL = 0.02
"""In chalks. So much is given up to make the move that a partner would expect."""
MOST_TRICKS_FOR_FOUR = MOST_TRICKS_FOR_TWO = 6
"""The most that it looks ahead. Further off, a search takes longer and finds mostly noise."""
LEAST_AT_STAKE = 0.04
"""It does not search in a game so one-sided that a chalk moves the chance by less than this."""


def choose(sight: Sight, seed: int | None = None) -> Move:
    """One of `sight.legal`."""
    if len(sight.legal) == 1:
        return sight.legal[0]
    costs = first_thoughts(sight)
    usual = _expected(sight)
    moves = [move for move in _candidates(list(costs), usual) if costs[move] < DOUBTFUL]
    moves.sort(key=lambda move: costs[move] - NEARLY_EQUAL * (move == usual))
    # A search seldom finds more than noise between two small side cards, so one stands for all.
    small = [move for move in moves if _is_small(sight, move)]
    moves = [move for move in moves if move not in small[1:]]
    if len(moves) == 1 or not _is_worth_a_search(sight):
        return moves[0]
    return _decide(sight, costs, try_moves(sight, moves, EFFORT, seed), EFFORT)


def ponder(sight: Sight, others: list[Move], seed: int | None) -> tuple[Move, dict[Move, float]]:
    """With time to spare: its move, and the chance of winning after that and these others."""
    costs = first_thoughts(sight)
    candidates = _candidates(list(costs), _expected(sight))
    chances = try_moves(sight, list(dict.fromkeys(candidates + others)), COACHS_EFFORT, seed)
    best = _decide(sight, costs, {move: chances[move] for move in candidates}, COACHS_EFFORT)
    return best, chances


def first_thoughts(sight: Sight) -> dict[Move, float]:
    """The chalks that the network thinks each move loses beside its favourite, which comes first.

    A fatal gift is left out, and so is a card that a lower one could replace.
    """
    scores = _call_scores(sight) if sight.trumps is None else _card_scores(Reading(sight))
    top = max(scores.values())
    return {move: top - scores[move] for move in sorted(scores, key=lambda move: -scores[move])}


def _candidates(favourites: list[Move], usual: Move) -> list[Move]:
    """The network's favourites, and the move that a partner would expect."""
    return list(dict.fromkeys([*favourites[:MOST_CANDIDATES], usual]))


def _is_worth_a_search(sight: Sight) -> bool:
    most = MOST_TRICKS_FOR_TWO if sight.rules.players == 2 else MOST_TRICKS_FOR_FOUR
    is_near = sight.trumps is not None and len(sight.hand) <= most
    return is_near and _chalk_worth(sight) >= LEAST_AT_STAKE


def _chalk_worth(sight: Sight) -> float:
    return float(trained(sight.rules.players).race(sight.rules).chalk_worth(needs_now(sight))[0])


def _is_small(sight: Sight, move: Move) -> bool:
    if not isinstance(move, Card):
        return False
    return move.suit is not sight.trumps and move.rank not in (Rank.TEN, Rank.ACE)


def _expected(sight: Sight) -> Move:
    """What the rules of thumb say."""
    move = club.choose(sight)
    return _lowest_equal(Reading(sight), move) if isinstance(move, Card) else move


def _decide(
    sight: Sight, costs: Mapping[Move, float], chances: Mapping[Move, float], effort: Effort
) -> Move:
    """The best of the moves that were searched, by search and instinct together."""
    chalk = _chalk_worth(sight)
    trust, usual = effort.trials / (effort.trials + INSTINCT_IN_TRIALS), _expected(sight)

    def merit(move: Move) -> float:
        chalks = trust * chances[move] / chalk - (1 - trust) * costs[move]
        return chalks + NEARLY_EQUAL * (move == usual)

    return max(chances, key=merit)


def _call_scores(sight: Sight) -> dict[Move, float]:
    instinct = trained(sight.rules.players)
    hand = np.array([bits.mask(sight.hand, sight.kicks[0].suit)])
    if Call.BEG in sight.legal:
        return {Call.STAND: float(wish_to_keep(sight, instinct, ELDEST, hand)[0]), Call.BEG: 0}
    if sight.gift_is_fatal or Call.GIVE not in sight.legal:
        return {Call.RUN: 0}
    return {Call.GIVE: float(wish_to_keep(sight, instinct, DEALER, hand)[0]), Call.RUN: 0}


def _card_scores(table: Reading) -> dict[Move, float]:
    _, numbers, scores = trained(table.sight.rules.players).card_scores(own_hand(table.sight))
    by_number = dict(zip(numbers.tolist(), scores.tolist(), strict=True))
    best: dict[Move, float] = {}
    for card in table.legal:
        score: float = by_number[bits.number(card, table.trumps)]
        equal = _lowest_equal(table, card)
        best[equal] = max(score, best.get(equal, score))
    return best


def _lowest_equal(table: Reading, card: Card) -> Card:
    """The lowest legal card that counts the same as this one, with no rival between them."""
    rivals = [strength(c) for c in (*table.unseen, *table.trick.cards) if c.suit is card.suit]

    def is_equal(other: Card) -> bool:
        is_alike = other.suit is card.suit and points(other) == points(card)
        return is_alike and not any(strength(other) < rival < strength(card) for rival in rivals)

    return min(filter(is_equal, table.legal), key=strength)
