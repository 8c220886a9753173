"""The whole course of training."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from games.ai.allfours.instinct import Instinct
from games.ai.allfours.simulation import ELDEST
from games.ai.allfours.simulation.features import call_decisions, card_decisions
from games.ai.allfours.training import practice
from games.ai.allfours.training.learner import Learner, Lesson, untrained
from games.ai.allfours.training.scores import guessed_race, measured_race
from games.engine.allfours.rules import PRESETS

CARD_LAYERS, CALL_LAYERS = (128, 40), (64, 32)
TABLES_A_ROUND = 1
"""Each has rules of its own."""
CARD_DEALS, CALL_DEALS = 3000, 4000
FIRST_RATE = 3e-3
FIRST_BLUR, LAST_BLUR = 10, 4
RACES_MEASURED_AT = 0.4
"""How far into the course the guessed worth of each score gives way to a measured one."""


def novice(rng: np.random.Generator) -> Instinct:
    deals = practice.some_deals(20, rng)
    call = call_decisions(deals.rules, deals.needs, ELDEST, deals.held[:, ELDEST], deals.kick)
    _, hands = deals.settle(np.zeros_like(deals.kick))[1][0]
    lead, cards = card_decisions(hands)
    hands.play(cards[:: hands.length])
    follow, _ = card_decisions(hands)
    return Instinct(
        calling=untrained(call, *CALL_LAYERS, rng),
        leading=untrained(lead, *CARD_LAYERS, rng),
        following=untrained(follow, *CARD_LAYERS, rng),
        races=np.array([guessed_race(), guessed_race()]),
    )


def train(
    instinct: Instinct, rounds: int, packs: int, rng: np.random.Generator, players: int = 4
) -> Iterator[int]:
    """Improve an instinct in place, yielding the number of each round as it ends.

    `packs` is how many hands to play from each score in finding what it is worth.
    """
    learners = [
        Learner(instinct.calling, batch=512),
        Learner(instinct.leading, batch=512),
        Learner(instinct.following, batch=1024),
    ]
    for number in range(1, rounds + 1):
        to_go = 1 - (number - 1) / rounds
        blur = LAST_BLUR + (FIRST_BLUR - LAST_BLUR) * to_go
        played = _play_a_round(instinct, blur, rng, players)
        for learner, lessons in zip(learners, played, strict=True):
            learner.study(Lesson.joined(lessons), FIRST_RATE * to_go, rng)
        if number == math.ceil(RACES_MEASURED_AT * rounds):
            for preset in PRESETS.values():
                rules = replace(preset, players=players)
                table = measured_race(instinct, rules, practice.shuffled_packs(packs, rng))
                instinct.race(rules).table[:] = table
        yield number


def _play_a_round(
    instinct: Instinct, blur: float, rng: np.random.Generator, players: int
) -> list[list[Lesson]]:
    deals = practice.some_deals(CALL_DEALS, rng, players)
    calling = list(practice.call_lessons(instinct, deals, practice.some_company(deals, rng)))
    leading: list[Lesson] = []
    following: list[Lesson] = []
    for _ in range(TABLES_A_ROUND):
        deals = practice.some_deals(CARD_DEALS, rng, players)
        regulars = practice.some_company(deals, rng)
        for is_lead, lesson in practice.card_lessons(instinct, deals, blur, rng, regulars):
            (leading if is_lead else following).append(lesson)
    return [calling, leading, following]
