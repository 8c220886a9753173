"""The computer racer. Its game's `due_at` is its next move."""

from contextlib import suppress
from random import Random

from django.utils import timezone

from games import store
from games.ai.klondike import racer
from games.engine.klondike.game import Klondike
from games.engine.klondike.sight import sight_of
from games.klondike.play import lanes, moving
from games.klondike.play.referee import GIVE_UP, REFEREE
from games.models import Game
from games.referee import Entry


def move_or_run_out_of_time(game: Game) -> None:
    """What the clock does with any game of Klondike that is due."""
    lane = lanes.lane_of(game)
    if lane and not lane.is_computers and lanes.has_time_coming(game):
        store.reschedule(game, (lanes.deadline(game, lane) - timezone.now()).total_seconds())
        return
    if lane is None or not lane.is_computers or timezone.now() >= lanes.deadline(game, lane):
        moving.run_out_of_time(game)
        return
    state = REFEREE.load(game)
    if state.is_over:
        return
    latest = [step.move for step in state.done.last(racer.MOVES_RECALLED)]
    moves = racer.next_moves(sight_of(state), latest, Random(f"{lane.race} {game.version}"))
    first, *rest = [Entry(0, str(move)) for move in moves] or [Entry(0, GIVE_UP)]

    def then(state: Klondike) -> list[Entry]:
        """It has the same automatic play as a person."""
        return [rest.pop(0)] if rest else moving.automatic_moves(state)

    with suppress(store.Stale):
        store.play(REFEREE, game, game.version, first, then)
