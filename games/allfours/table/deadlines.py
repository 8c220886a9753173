"""What a table does when its game's `due_at` comes, or has passed during an outage."""

import logging
from contextlib import suppress
from functools import partial

from django.db.models import F

from accounts.refusals import Refused
from games import clock, group_commit, store
from games.allfours.models import Table, find_table
from games.allfours.play import auto_moves
from games.allfours.play.pacing import ABSENCE_CHECK, waits_for_a_person
from games.allfours.play.referee import REFEREE
from games.allfours.table import absence, matches
from games.allfours.table.locking import redraw
from games.models import Game, Kind, from_the_future

logger = logging.getLogger(__name__)


def take_due_turn(due: Game) -> None:
    """Make the move that the game was waiting for, unless someone else just has."""
    with suppress(Table.DoesNotExist, store.Stale):
        game = find_table(game__id=due.pk).game
        if not game or (game.version, game.due_at) != (due.version, due.due_at):
            return
        if not game.is_over:
            _move_on(game)
        # The new deadline brings the game back here if the next one fails to start.
        elif store.reschedule(game, clock.RETRY.total_seconds()):
            group_commit.afterwards(partial(_start_next_game, game))


def give_fresh_clocks() -> None:
    """Nobody could move while the server was down, so every timed turn begins again."""
    running = Game.objects.filter(kind=Kind.ALL_FOURS, due_at__isnull=False, ended_at=None)
    for game in running.exclude(from_the_future()).select_related("table"):
        try:
            sitting = REFEREE.load(game)
        except Exception:
            logger.exception("Could not read game %s", game.public_id)
            continue
        if waits_for_a_person(game, sitting):
            with store.writing():
                Table.objects.filter(game=game).update(revision=F("revision") + 1)
                store.reschedule(game, REFEREE.pause(game, sitting))
            # Some pages have reconnected already, and show the old clock.
            redraw(game.table)


def _move_on(game: Game) -> None:
    sitting = REFEREE.load(game)
    if game.table.clock or not game.table.reserved or not waits_for_a_person(game, sitting):
        auto_moves.move_on(game, sitting)
    elif store.reschedule(game, ABSENCE_CHECK):
        group_commit.afterwards(partial(absence.replace_the_absent, game.table))


def _start_next_game(finished: Game) -> None:
    with suppress(Refused):
        matches.start_next_game(finished)
