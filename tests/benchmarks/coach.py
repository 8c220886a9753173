"""Whole games by the Klondike coach, on fresh deals and with no undo. See docs/coach.md."""

import time
from collections import defaultdict
from random import Random
from statistics import mean

from games.ai.klondike import player
from games.ai.klondike.coach.advice import best_move
from games.ai.klondike.coach.judging import chance_of_winning
from games.ai.klondike.model import Model
from games.ai.klondike.warm_up import warm_up
from games.engine.klondike.game import Klondike
from games.engine.klondike.recall import recall_of
from games.engine.klondike.rules import PRESETS
from games.shuffle import shuffled_pack
from tests.benchmarks import Figure

GAMES = {"relaxed-3": 600, "relaxed-1": 150, "classic-3": 150, "classic-1": 150}
PERCENT_TO_WIN = {"relaxed-3": 38}
ORDINARY_TRIES = 5
MOVES_BETWEEN_FORECASTS = 30


def measure():
    warm_up()
    for preset, games in GAMES.items():
        yield from play_many(preset, games)


def play_many(preset, games):
    rules, chance = PRESETS[preset], Random()
    wins, ordinary, times, outcomes = 0, 0, [], defaultdict(list)
    for _ in range(games):
        game = Klondike.deal(rules, shuffled_pack())
        model = Model(rules, game.position)
        ordinary += mean(player.wins(model, chance) for _ in range(ORDINARY_TRIES))
        has_won, forecasts = follow_the_coach(game, chance, times)
        wins += has_won
        for forecast in forecasts:
            outcomes[min(4, int(5 * forecast))].append(has_won - forecast)

    name, target = f"{preset}, {games} games:", PERCENT_TO_WIN.get(preset)
    yield Figure(f"{name} the coach wins", 100 * wins / games, "%", target, more_is_better=True)
    yield Figure(f"{name} the ordinary player wins", 100 * ordinary / games, "%")
    yield Figure(f"{name} a choice, mean", 1000 * mean(times), "ms", 200)
    yield Figure(f"{name} a choice, longest", 1000 * max(times), "ms", 1000)
    off = sum(abs(sum(fifth)) for fifth in outcomes.values()) / sum(map(len, outcomes.values()))
    yield Figure(f"{name} its chances are off by", 100 * off, "points")


def follow_the_coach(game, chance, times):
    forecasts = []
    while not game.is_won:
        known, began = recall_of(game), time.process_time()
        advice = best_move(known)
        times.append(time.process_time() - began)
        if advice is None:
            break
        if chance.randrange(MOVES_BETWEEN_FORECASTS) == 0:
            forecasts.append(chance_of_winning(known))
        game = game.play(advice.move)
    return game.is_won, forecasts
