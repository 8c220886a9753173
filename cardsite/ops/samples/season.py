"""Who the sample players are, and what they play when."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from random import Random
from typing import NamedTuple

from django.utils import timezone

from accounts import friends
from accounts.models import User
from cardsite.ops.samples import allfours, klondike
from games import store
from games.ai.allfours.bots import Level
from games.leaderboard.counting import standings
from games.leaderboard.profile.profiles import SAMPLE_PREFIX
from games.models import DAILY_PRESETS, Game

LENGTH = timedelta(days=45)
PRESET_WEIGHTS = {"relaxed-1": 8, "relaxed-3": 2, "classic-1": 1, "classic-3": 2}
ONE_IN_SO_MANY_MEETS_EXPERTS = 8
PLAYERS_FOR_TWO = 10

_chance = Random()


class Sample(NamedTuple):
    user: User
    level: Level
    carelessness: float
    """How often they overlook a move in Klondike."""
    seconds_a_move: float


def play_season(players: int, rounds: int) -> Iterator[int]:
    """Add players and play their games, yielding each round's number once it is played.

    A bot's game takes no time, so each is then given a date and a length, and the standings
    are counted again.
    """
    now = timezone.now()
    samples = _add_players(players, now - LENGTH)
    try:
        for number in range(1, rounds + 1):
            _play_round(samples, now - LENGTH * (1 - number / rounds))
            yield number
        _play_today(samples)
    finally:
        standings.rebuild()


def _add_players(count: int, joined: datetime) -> list[Sample]:
    """They have no password, so nobody can log in as one. Each is a friend of the next."""
    taken = set(
        User.objects.filter(username__startswith=SAMPLE_PREFIX).values_list("username", flat=True)
    )
    names = (f"{SAMPLE_PREFIX}{number:02}" for number in range(1, len(taken) + count + 1))
    free = [name for name in names if name not in taken][:count]
    users = [User.objects.create_user(name, date_joined=joined) for name in free]
    for one, other in pairwise(users):
        friends.befriend(one, other)
        friends.befriend(other, one)
    levels = (Level.BEGINNER, Level.CLUB)
    return [
        Sample(user, _chance.choice(levels), _chance.uniform(0, 0.15), _chance.uniform(1.2, 3.5))
        for user in users
    ]


def _play_round(samples: Sequence[Sample], when: datetime) -> None:
    """One game of each kind for everybody, but for any who are left over from the tables."""
    for sample in samples:
        (preset,) = _chance.choices(list(PRESET_WEIGHTS), list(PRESET_WEIGHTS.values()))
        is_winnable = _chance.random() < 0.6
        game = klondike.play_a_deal(sample.user, preset, is_winnable, sample.carelessness)
        _date(game, when, sample.seconds_a_move)
    line = _in_pairs(samples)
    for start in range(0, len(line) - 3, 4):
        table = [line[start + place] for place in (0, 2, 1, 3)]
        _play_at(table, when)
    # The same few play for two, so that their ratings settle.
    keen = _chance.sample(samples[:PLAYERS_FOR_TWO], min(len(samples), PLAYERS_FOR_TWO))
    for pair in zip(keen[0::2], keen[1::2], strict=False):
        _play_at(pair, when)


def _play_at(table: Sequence[Sample], when: datetime) -> None:
    game = allfours.play_rated([each.user for each in table], [each.level for each in table])
    _date(game, when, table[0].seconds_a_move)


def _in_pairs(samples: Sequence[Sample]) -> list[Sample]:
    """In about half the rounds everyone keeps to their usual partner."""
    if _chance.random() < 0.5:
        return _chance.sample(samples, len(samples))
    pairs = list(zip(samples[0::2], samples[1::2], strict=False))
    return [sample for pair in _chance.sample(pairs, len(pairs)) for sample in pair]


def _play_today(samples: Sequence[Sample]) -> None:
    for number, sample in enumerate(samples, 1):
        games = [
            klondike.play_the_daily(sample.user, p, sample.carelessness) for p in DAILY_PRESETS
        ]
        if number % ONE_IN_SO_MANY_MEETS_EXPERTS == 0:
            games.append(allfours.play_the_experts(sample.user, sample.level))
        for game in games:
            _date(game, timezone.now(), sample.seconds_a_move)


def _date(game: Game, ended_at: datetime, seconds_a_move: float) -> None:
    duration = timedelta(seconds=game.version * seconds_a_move * _chance.uniform(0.8, 1.2))
    times = {"started_at": ended_at - duration, "moved_at": ended_at, "ended_at": ended_at}
    with store.writing():
        Game.objects.filter(pk=game.pk).update(**times)
        game.results.update(duration=duration, ended_at=ended_at)
