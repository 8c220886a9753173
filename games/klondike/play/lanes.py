"""What a game in a race knows of that race. It is in the opening, so a move reads no more rows."""

from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from games import live, outages
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Pile, Transfer
from games.models import Game

COMPUTERS_PAUSE = (1.2, 3.8)
"""The fewest and the most seconds between its moves."""


class Lane(NamedTuple):
    race: str
    """Its public id."""
    number: int
    minutes: int
    is_computers: bool


class Progress(NamedTuple):
    """All that others are told of a game until its race is over."""

    lane: int
    home: int
    down: int


def lane_of(game: Game) -> Lane | None:
    return Lane(*game.opening["lane"]) if "lane" in game.opening else None


def deadline(game: Game, lane: Lane) -> datetime:
    return game.started_at + timedelta(minutes=lane.minutes) + extra_time(game)


def extra_time(game: Game) -> timedelta:
    """Given back after outages. The race's own game and each racer's note it."""
    return timedelta(seconds=game.opening.get("extra_seconds", 0))


def has_time_coming(game: Game) -> bool:
    """For a game that is due: time is about to be given back, or a move crossed with that."""
    if (lane := lane_of(game)) is None:
        return False
    is_extended = bool(extra_time(game)) and timezone.now() < deadline(game, lane)
    return is_extended or outages.is_owed_for()


def pause(game: Game, lane: Lane, state: Klondike) -> float:
    left = (deadline(game, lane) - timezone.now()).total_seconds()
    if not lane.is_computers:
        return left
    thinking = Random(f"{lane.race} {state.moves}").uniform(*COMPUTERS_PAUSE)
    return min(left, thinking * float(settings.PACE))


def progress_of(number: int, state: Klondike) -> Progress:
    position = state.position
    return Progress(number, position.cards_home, sum(len(down) for down, _ in position.columns))


def group_of(race: str) -> str:
    return f"race.{race}"


def announce(lane: Lane, state: Klondike) -> None:
    if _may_have_changed(state):
        progress = progress_of(lane.number, state)._asdict()
        live.publish(group_of(lane.race), {"type": "race.progress", "progress": progress})


def _may_have_changed(state: Klondike) -> bool:
    """Most moves change neither count, and then no socket need wake."""
    return bool(state.undone) or any(
        step.turned_up
        or step.source is Pile.FOUNDATION
        or (isinstance(step.move, Transfer) and step.move.to is Pile.FOUNDATION)
        for step in state.done.last(1)
    )
