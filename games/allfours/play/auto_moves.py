"""The moves that the server makes: a step of the table, a bot's move, or a timeout.

The clock runs inside a group commit, so whatever uses the cache or a worker waits until afterwards.
"""

import logging
import os
from contextlib import suppress
from functools import partial

from django.core.cache import cache

from games import group_commit, store
from games.ai.allfours import bots
from games.ai.allfours.bots import Level
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import LATE, NEXT, STAND_IN, Sitting, deal_entry, move_entry
from games.engine.allfours.moves import Move
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import Phase
from games.models import Game
from games.referee import Entry
from games.shuffle import shuffled_pack
from games.workers import Busy, Crew

EXPERTS = Crew("experts", size=max(1, (os.cpu_count() or 2) // 2), backlog=24, niceness=5)
EXPERT_PATIENCE = 4
"""Seconds that an expert may take before `club` moves in its place."""

logger = logging.getLogger(__name__)


def table_step(sitting: Sitting) -> Entry:
    return deal_entry(shuffled_pack()) if sitting.play.phase is Phase.DEAL else NEXT


def stand_in_move(sitting: Sitting, why: str = STAND_IN) -> Entry:
    """Never the expert's: nobody should gain by staying away."""
    seat = sitting.play.turn or 0
    return move_entry(seat, bots.choose(sight_of(sitting.play, seat), Level.CLUB), why)


def move_on(game: Game, sitting: Sitting) -> None:
    seat = sitting.play.turn
    if seat is None:
        store.play(REFEREE, game, game.version, table_step(sitting))
    elif level := game.seating[seat].bot:
        _move_bot(game, sight_of(sitting.play, seat), Level(level))
    else:
        why = STAND_IN if seat in sitting.attendance.gone else LATE
        store.play(REFEREE, game, game.version, stand_in_move(sitting, why))


def _move_bot(game: Game, sight: Sight, level: Level) -> None:
    if level is Level.EXPERT and len(sight.legal) > 1:
        # The new deadline claims the turn for this process, and brings it back here if the
        # expert has not moved by then.
        if store.reschedule(game, EXPERT_PATIENCE):
            group_commit.afterwards(partial(_ask_an_expert, game, sight))
    else:
        _play(game, sight, bots.choose(sight, Level.CLUB if level is Level.EXPERT else level))


def _ask_an_expert(game: Game, sight: Sight) -> None:
    """Only once for a turn. If the experts are busy or that one is late, `club` moves."""
    turn = f"expert:{game.public_id}:{game.version}"
    with suppress(Busy):
        if cache.add(turn, True, timeout=10 * EXPERT_PATIENCE):
            EXPERTS.start(turn, partial(_think, game, sight))
            return
    _play(game, sight, bots.choose(sight, Level.CLUB))


def _think(game: Game, sight: Sight) -> None:
    try:
        move = EXPERTS.compute(bots.choose, sight, Level.EXPERT)
    except Exception:
        logger.warning("An expert failed in game %s", game.public_id, exc_info=True)
        move = bots.choose(sight, Level.CLUB)
    _play(game, sight, move)


def _play(game: Game, sight: Sight, move: Move) -> None:
    with suppress(store.Stale):
        store.play(REFEREE, game, game.version, move_entry(sight.seat or 0, move))
