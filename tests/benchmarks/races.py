"""A racer's move with eight racing and all their sockets open, beside an ordinary move.

Both are the server's processor time, in alternate rounds, making the same moves on the same deals.
"""

import random
from contextlib import ExitStack

from django.core.management import call_command

from accounts.models import User
from games.ai.klondike import racer
from games.engine.cards import PACK
from games.engine.klondike.game import Klondike
from games.engine.klondike.rules import PRESETS
from games.engine.klondike.sight import sight_of
from games.ids import new_id
from tests.benchmarks import Figure
from tests.benchmarks._servers import cpu_seconds_of, ours
from tests.benchmarks.moves import Browser
from tests.clients import Caller, session_of
from tests.games.klondike.dealt import easy_game
from tests.games.klondike.races import racers

ROUNDS, RACERS, MOST_MOVES = 4, 8, 80


def ordinary_play(pack, chance):
    game, made = Klondike.deal(PRESETS["relaxed-1"], pack), []
    while len(made) < MOST_MOVES and (moves := racer.next_moves(sight_of(game), made, chance)):
        for move in moves:
            game = game.play(move)
        made += moves
    return made


def seconds_to_play(site, browsers, games, moves):
    before = cpu_seconds_of(site)
    for version, move in enumerate(moves):
        for browser, game in zip(browsers, games, strict=True):
            browser.ask(game.get_absolute_url(), version=version, move=move)
    return cpu_seconds_of(site) - before


def measure():
    call_command("migrate", verbosity=0)
    chance = random.Random(0)
    users = [User.objects.create_user(f"r-{new_id()}") for _ in range(RACERS)]
    alone = racing = made = 0
    with ours() as site:
        browsers = [Browser(site, session_of(user)) for user in users]
        for warming_up in (True, *[False] * ROUNDS):
            pack = tuple(chance.sample(PACK, 52))
            moves = ordinary_play(pack, chance)[: 10 if warming_up else None]
            usual = seconds_to_play(site, browsers, [easy_game(u, pack=pack) for u in users], moves)
            race = racers.running(*users, pack=pack)
            with ExitStack() as sockets:
                for user in users:
                    connecting = Caller(site, user).connect(race.get_absolute_url(), max_queue=None)
                    sockets.enter_context(connecting).recv(timeout=60)
                raced = seconds_to_play(site, browsers, racers.games_in(race), moves)
            if not warming_up:
                alone, racing, made = alone + usual, racing + raced, made + RACERS * len(moves)
    yield Figure("An ordinary move, in processor time", 1000 * alone / made, "ms")
    yield Figure("A racer's move, with eight racing", 1000 * racing / made, "ms")
    yield Figure("A racer's move against an ordinary one", 100 * racing / alone, "%", 150)
