"""Self-play. A move is judged by going back, trying every other, and playing the same deal out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from games.ai.allfours.instinct import Instinct
from games.ai.allfours.network import Decisions, favourites
from games.ai.allfours.simulation import DEALER, ELDEST
from games.ai.allfours.simulation.bits import CARDS, Floats, Ints, spread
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


def call_lessons(instinct: Instinct, deals: Deals) -> Iterator[Lesson]:
    """Play each deal out after a stand, a gift and a run, and compare."""
    rules, needs, _, kick, _ = deals
    race, count = instinct.race(rules), len(needs)
    outcomes = [instinct.deal_out(deals, np.full(count, call)) for call in range(len(SETTLED_BY))]
    chalks = np.array([race.chances(outcome) for outcome in outcomes]) / race.chalk_worth(needs)
    stand, give, run = chalks
    beg = chalks[instinct.answers(deals), np.arange(count)]
    # A dealer learns mostly from the hands with which people beg.
    may_beg = instinct.wish_to_keep(rules, needs, ELDEST, deals.hand(ELDEST), kick) < 0.3
    for seat, gain, is_asked in (
        (ELDEST, stand - beg, is_running(needs)),
        (DEALER, run - give, is_running(needs) & deals.may_give() & may_beg),
    ):
        decisions = call_decisions(rules, needs, seat, deals.hand(seat), kick)
        gains = np.column_stack([gain, np.zeros(count)]).ravel()
        yield Lesson(decisions, gains).only(np.flatnonzero(is_asked))


def card_lessons(
    instinct: Instinct, deals: Deals, blur: float, rng: np.random.Generator
) -> Iterator[tuple[bool, Lesson]]:
    """A lesson for each step of play, and whether it is about leading."""
    calls = instinct.calls(deals)
    is_odd = rng.random(len(calls)) < ODD_CALLS
    calls = np.where(is_odd, rng.integers(len(SETTLED_BY), size=len(calls)), calls)
    for _, hands in deals.settle(calls)[1]:
        # Play teaches nothing where High and Low will end the game.
        if len(undecided := np.flatnonzero(is_running(hands.after_high_and_low()))):
            forks, ends = _explore(instinct, hands[undecided], rng)
            instinct.play_out(ends)
            chalks = _worth(instinct.race(deals.rules), ends, blur)
            for is_lead, decisions, teams, rows in forks:
                gains = chalks[rows] * (1 - 2 * teams[decisions.owners])
                has_choice = np.flatnonzero(np.bincount(decisions.owners) > 1)
                yield is_lead, Lesson(decisions, gains).only(has_choice)


def _worth(race: Race, hands: Hands, blur: float) -> Floats:
    """Team 0's chance after each hand, in chalks.

    A Game won by fewer than about `blur` card points is shared: that takes out much of the luck.
    """
    won, lost = (race.chances(hands.count_with_game_to(team)) for team in (0, 1))
    share: Floats = (1 + np.tanh((hands.taken[:, 0] - hands.taken[:, 1]) / blur)) / 2
    return (share * won + (1 - share) * lost) / race.chalk_worth(hands.needs)


def _explore(
    instinct: Instinct, hands: Hands, rng: np.random.Generator
) -> tuple[list[Fork], Hands]:
    """Play up to the last trick, adding a row for every card that the first rows pass over."""
    count, forks = len(hands), []
    whims, origins = _whims(hands, rng), np.arange(count)
    while hands.tricks_left > 1:
        (situations, options, owners), cards, scores = instinct.card_scores(hands)
        chosen = favourites(scores + whims[origins[owners], cards], owners)
        end = owners.searchsorted(count)
        passed_over = np.delete(np.arange(end), chosen[:count])
        rows = owners[:end].copy()
        rows[passed_over] = len(hands) + np.arange(len(passed_over))
        studied = Decisions(situations[:count].copy(), options[:end].copy(), owners[:end])
        forks.append(Fork(not hands.place, studied, hands.turn[:count] & 1, rows))
        played = np.concatenate([chosen, passed_over])
        hands, origins = hands[owners[played]], origins[owners[played]]
        hands.play(cards[played])
    return forks, hands


def _whims(hands: Hands, rng: np.random.Generator) -> Floats:
    """A random liking for each card, which makes play vary.

    It is kept for the whole deal, so that two lines differ by the card tried and not by luck.
    """
    is_careless = rng.random(hands.held.shape) < CARELESS_PLAYERS
    careless_cards = spread((hands.held * is_careless).sum(axis=1))
    return rng.gumbel(0, np.where(careless_cards, CARELESS_WHIM, WHIM))
