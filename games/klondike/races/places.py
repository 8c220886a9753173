"""Who came where."""

from collections.abc import Sequence

from games.klondike.play.referee import REFEREE
from games.klondike.races.referee import Finish
from games.models import Game
from games.referee import Entry

Climb = Sequence[tuple[float, int]]
"""Each change in the number of cards home: the seconds since the start, and the new number."""


def climb_of(game: Game) -> Climb:
    """One request may make several moves, and counts as one change."""
    state, homes = REFEREE.start(game), {}
    for seat, text, made_at in game.log.values_list("seat", "text", "made_at"):
        before, state = state, REFEREE.apply(state, Entry(seat, text))
        if state.position.cards_home != before.position.cards_home:
            homes[game.time_at(made_at).total_seconds()] = state.position.cards_home
    return list(homes.items())


def finishes(climbs: Sequence[Climb]) -> list[Finish]:
    """Most cards home first, and among equals whoever got there first. A win is 52 cards."""
    marks = [_mark(climb) for climb in climbs]
    order = sorted((-home, seconds) for home, seconds in marks)
    return [Finish(order.index((-home, seconds)) + 1, home, seconds) for home, seconds in marks]


def _mark(climb: Climb) -> tuple[int, float]:
    home = climb[-1][1] if climb else 0
    return home, next(seconds for seconds, count in ((0, 0), *climb) if count >= home)
