"""Whole games between bots, refereed by the real engine, on mirrored packs."""

import random
from statistics import fmean, stdev
from typing import NamedTuple

from games.engine.allfours.game import STEPS, carry_on, deal, play
from games.engine.allfours.sight import sight_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.cards import PACK


class Share(NamedTuple):
    """The percentage of games won, and the half-width of its 95% interval."""

    won: float
    margin: float


def at_random(sight, seed):
    return random.Random(seed).choice(sight.legal)


def play_game(rules, players, number):
    """The winning team. Games of one number have the same first dealer and the same packs."""
    shuffles, seeds = random.Random(f"packs {number}"), random.Random(f"seeds {number}")
    game = AllFours(rules, dealer=number % rules.players)
    while not game.is_over:
        if game.phase is Phase.DEAL:
            game = deal(game, tuple(shuffles.sample(PACK, len(PACK))))
        elif game.phase in STEPS:
            game = carry_on(game)
        else:
            move = players[game.turn](sight_of(game, game.turn), seeds.getrandbits(32))
            game = play(game, game.turn, move)
    return game.winner


def seated(evens, odds):
    return [player for pair in zip(evens, odds, strict=True) for player in pair]


def match(rules, ours, theirs, games):
    """How one team does against another. Each set of packs is played from both sides."""
    first, second = seated(ours, theirs), seated(theirs, ours)
    halves = [
        50 * (play_game(rules, first, n) == 0) + 50 * (play_game(rules, second, n) == 1)
        for n in range(games // 2)
    ]
    # A game and its mirror are not independent, so the two count as one observation.
    return Share(fmean(halves), 1.96 * stdev(halves) / len(halves) ** 0.5)
