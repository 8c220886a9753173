"""Practice. A move is judged by going back, trying its rivals, and playing the same deal out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from games.ai.allfours.instinct import Instinct, Regulars
from games.ai.allfours.network import Decisions
from games.ai.allfours.simulation import DEALER, ELDEST, habits
from games.ai.allfours.simulation.bits import CARDS, Floats, Ints, size, spread
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.features import call_decisions
from games.ai.allfours.simulation.hands import SETTLED_BY, Hands
from games.ai.allfours.simulation.race import LONGEST, Race, is_running
from games.ai.allfours.training.learner import Lesson
from games.engine.allfours.rules import CHOICES, PRESETS, Rules

ODD_CALLS = 0.08
"""People do not all call alike, so the share of calls made at random."""
WHIM, CARELESS_WHIM = 0.03, 0.4
"""Nor do they play alike, or all play well: how far, in chalks, a seat's opinions stray."""
CARELESS_PLAYERS = 0.1
REGULAR_OPPONENTS, REGULAR_PARTNERS = 0.85, 0.2
"""The shares of deals in which they play by rules of thumb."""
LONE_REGULARS = 0.35
"""The same for two players. With more, the networks play worse against a careful opponent."""
MOST_TRIED, CURIOSITY = 3, 0.12
"""The cards tried are the best few, once their scores are shaken by about so many chalks."""


class Fork(NamedTuple):
    """One step of the hands being studied."""

    is_lead: bool
    decisions: Decisions
    teams: Ints
    rows: Ints
    """For each option, the row in which it was played out."""


def shuffled_packs(count: int, rng: np.random.Generator) -> Ints:
    return rng.permuted(np.tile(list(CARDS), (count, 1)), axis=1)


def some_rules(rng: np.random.Generator, players: int = 4) -> Rules:
    """A preset, now and then with a house rule changed."""
    changes: dict[str, Any] = {
        name: values[rng.integers(len(values))]
        for name, values in CHOICES.items()
        if rng.random() < 0.2
    }
    return replace(PRESETS[rng.choice(list(PRESETS))], players=players, **changes)


def some_deals(count: int, rng: np.random.Generator, players: int = 4) -> Deals:
    """Deals at all scores, and most often near the finish, where a hand decides the most."""
    needs = 1 + (LONGEST * rng.random((count, 2)) ** 1.4).astype(np.int64)
    return Deals.of(some_rules(rng, players), needs, shuffled_packs(count, rng))


def some_company(deals: Deals, rng: np.random.Generator) -> Ints:
    """The seats that Regular takes in each deal. One at least is left to learn."""
    count, players = deals.held.shape
    learner = rng.integers(players, size=count)
    share = LONE_REGULARS if players == 2 else REGULAR_OPPONENTS
    opponents = (0b1010 >> (learner & 1)) * (rng.random(count) < share)
    partner = (1 << (learner ^ 2)) * (rng.random(count) < REGULAR_PARTNERS)
    regulars: Ints = (opponents | partner) & ((1 << players) - 1)
    return regulars


def call_lessons(instinct: Instinct, deals: Deals, regulars: Regulars = 0) -> Iterator[Lesson]:
    """Play each deal out with the kicked suit kept and refused, and compare."""
    rules, needs, _, kick, _ = deals
    race, company = instinct.race(rules), np.broadcast_to(regulars, len(needs))
    stand, give, run = (np.full(len(needs), SETTLED_BY.index(call)) for call in SETTLED_BY)
    # A dealer learns mostly from the hands with which people beg.
    may_beg = np.where(
        company & 1,
        ~habits.would_keep(needs, ELDEST, deals.hand(ELDEST), kick),
        instinct.wish_to_keep(rules, needs, ELDEST, deals.hand(ELDEST), kick) < 0.3,
    )
    for seat, calls, is_asked in (
        (ELDEST, (stand, instinct.answers(deals, company)), True),
        (DEALER, (give, run), deals.may_give() & may_beg),
    ):
        learns = company >> seat % rules.players & 1 == 0
        if len(rows := np.flatnonzero(is_running(needs) & learns & is_asked)):
            twice, tried = rows.repeat(2), np.column_stack(calls)[rows].ravel()
            outcome = instinct.deal_out(deals.only(twice), tried, company[twice])
            chalks = race.chances(outcome) / race.chalk_worth(needs[twice])
            decisions = call_decisions(rules, needs[rows], seat, deals.hand(seat)[rows], kick[rows])
            yield Lesson(decisions, chalks if seat == ELDEST else -chalks)


def card_lessons(
    instinct: Instinct, deals: Deals, blur: float, rng: np.random.Generator, regulars: Regulars = 0
) -> Iterator[tuple[bool, Lesson]]:
    """A lesson for each step of play, and whether it is about leading."""
    calls = instinct.calls(deals, regulars)
    is_odd = rng.random(len(calls)) < ODD_CALLS
    calls = np.where(is_odd, rng.integers(len(SETTLED_BY), size=len(calls)), calls)
    company = np.broadcast_to(regulars, len(calls))
    for dealt, hands in deals.settle(calls)[1]:
        # Play teaches nothing where High and Low will end the game.
        if len(undecided := np.flatnonzero(is_running(hands.after_high_and_low()))):
            forks, ends = _explore(instinct, hands[undecided], company[dealt[undecided]], rng)
            chalks = _worth(instinct.race(deals.rules), ends, blur)
            for is_lead, decisions, teams, rows in forks:
                yield is_lead, Lesson(decisions, chalks[rows] * (1 - 2 * teams[decisions.owners]))


def _worth(race: Race, hands: Hands, blur: float) -> Floats:
    """Team 0's chance after each hand, in chalks.

    A Game won by fewer than about `blur` card points is shared: that takes out much of the luck.
    """
    won, lost = (race.chances(hands.count_with_game_to(team)) for team in (0, 1))
    share: Floats = (1 + np.tanh((hands.taken[:, 0] - hands.taken[:, 1]) / blur)) / 2
    return (share * won + (1 - share) * lost) / race.chalk_worth(hands.needs)


def _explore(
    instinct: Instinct, hands: Hands, regulars: Ints, rng: np.random.Generator
) -> tuple[list[Fork], Hands]:
    """Play the hands, adding a row for each other card that a learner in the first rows tries."""
    count, forks = len(hands), []
    whims, origins = _whims(hands, rng), np.arange(count)

    def whim(rows: Ints, cards: Ints) -> Floats:
        return whims[origins[rows], cards]

    while hands.tricks_left:
        matters = hands.is_open()
        matters[:count] = True
        cards = instinct.cards(hands, regulars[origins], matters, whim)
        learns = (regulars >> hands.turn[:count] & 1 == 0) & (size(hands.legal()[:count]) > 1)
        if len(learners := np.flatnonzero(learns)):
            decisions, tried = _worth_trying(instinct, hands[learners], cards[learners], rng)
            rows = learners[decisions.owners]
            is_new = tried != cards[rows]
            sources = np.concatenate([np.arange(len(hands)), rows[is_new]])
            rows[is_new] = np.arange(len(hands), len(sources))
            forks.append(Fork(not hands.place, decisions, hands.turn[learners] & 1, rows))
            hands, origins = hands[sources], origins[sources]
            cards = np.concatenate([cards, tried[is_new]])
        habits.play_and_tell(hands, cards)
    return forks, hands


def _worth_trying(
    instinct: Instinct, hands: Hands, chosen: Ints, rng: np.random.Generator
) -> tuple[Decisions, Ints]:
    """Each decision cut down to the chosen card and its likeliest rivals, and those cards."""
    (situations, options, owners), cards, scores = instinct.card_scores(hands)
    appeal = np.where(cards == chosen[owners], np.inf, rng.gumbel(scores, CURIOSITY))
    places = np.arange(len(owners)) - owners.searchsorted(owners)
    kept = np.lexsort((-appeal, owners))[places < MOST_TRIED]
    return Decisions(situations, options[kept], owners[kept]), cards[kept]


def _whims(hands: Hands, rng: np.random.Generator) -> Floats:
    """A random liking for each card, which makes play vary.

    It is kept for the whole deal, so that two lines differ by the card tried and not by luck.
    """
    is_careless = rng.random(hands.held.shape) < CARELESS_PLAYERS
    careless_cards = spread((hands.held * is_careless).sum(axis=1))
    return rng.gumbel(0, np.where(careless_cards, CARELESS_WHIM, WHIM))
