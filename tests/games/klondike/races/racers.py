"""Short cuts to a race in each of its phases."""

from datetime import timedelta
from unittest import mock

from django.utils import timezone

from cardsite import wiring
from games import clock
from games.ai.klondike.grading import Grade
from games.klondike.deals import pool
from games.klondike.models import Race
from games.klondike.races import lobby, matchmaking
from games.klondike.races import running as running_races
from games.models import Game
from tests.games.klondike.dealt import EASY_PACK, make_moves


def dealing(pack=EASY_PACK):
    return mock.patch.object(pool, "take", return_value=pool.Deal(pack, Grade.EASY))


def reread(race):
    return Race.objects.get(pk=race.pk)


def waiting(host, *others, preset="relaxed-1", minutes=10):
    race = lobby.create(host, preset, minutes)
    for other in others:
        lobby.join(other, race)
    return reread(race)


def running(host, *others, pack=EASY_PACK, **choices):
    race = waiting(host, *others, **choices)
    with dealing(pack):
        lobby.start(host, race)
    return skip_the_countdown(race)


def matched(one, other):
    with dealing():
        matchmaking.seek(one)
        return skip_the_countdown(matchmaking.seek(other))


def skip_the_countdown(race):
    Game.objects.filter(public_id=race.public_id).update(due_at=timezone.now() - timedelta(days=1))
    running_races.catch_up(reread(race))
    return reread(race)


def games_in(race):
    return [racer.game for racer in reread(race).field]


def win(player, game):
    return make_moves(player, game, "AS>F", auto_play=True)


def tick():
    clock.tick(wiring.DUE)


def places_in(race):
    """By lane."""
    return [place for place, *_ in reread(race).contest.snapshot["finishes"]]
