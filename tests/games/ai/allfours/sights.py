"""Positions for the bots' tests."""

import random
from dataclasses import replace
from itertools import product

from games.ai.allfours import club
from games.engine.allfours.game import STEPS, carry_on, deal, legal_moves, play
from games.engine.allfours.rules import CHOICES, Rules
from games.engine.allfours.sight import sight_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.cards import PACK
from tests.games.engine.positions import after, dealt

ALL_RULES = [Rules(**dict(zip(CHOICES, row, strict=True))) for row in product(*CHOICES.values())]
RULES_FOR_TWO = [replace(rules, players=2) for rules in ALL_RULES[::3]]


def facing(moves="", kick="9S", **deal):
    """The sight of whoever is to move. West deals, so play goes south, east, north, west."""
    game = after(dealt(kick=kick, **deal), moves)
    return sight_of(game, game.turn)


def one_deal(rules, seed, whim=0.5):
    """Every state of a deal at a random score, with this share of the moves made at random."""
    rng = random.Random(seed)
    score = rng.randrange(rules.target), rng.randrange(rules.target)
    game = deal(AllFours(rules, rng.randrange(rules.players), score), tuple(rng.sample(PACK, 52)))
    while game.phase not in (Phase.DEAL, Phase.OVER):
        yield game
        if game.phase in STEPS:
            game = carry_on(game)
        elif rng.random() < whim:
            game = play(game, game.turn, rng.choice(legal_moves(game)))
        else:
            game = play(game, game.turn, club.choose(sight_of(game, game.turn)))
    yield game


def choices(rules, seed):
    """The states of a deal in which somebody has more than one legal move."""
    return [game for game in one_deal(rules, seed) if len(legal_moves(game)) > 1]


def longest_hand(rules="classic"):
    """Two players hold 21 cards each, hearts are trumps, and south is to lead."""
    return after(dealt("9S 8S 7S 5S 4S 3H", rules=rules, players=2), "beg run")


def with_hidden_cards_swapped(game, seed):
    """The same game to the seat whose turn it is."""
    others = [seat for seat in game.rules.seats if seat != game.turn]
    hidden = [*game.stock, *(card for seat in others for card in game.hands[seat])]
    random.Random(seed).shuffle(hidden)
    hands = list(game.hands)
    for seat in others:
        hands[seat] = tuple(hidden.pop() for _ in hands[seat])
    return replace(game, hands=tuple(hands), stock=tuple(hidden))
