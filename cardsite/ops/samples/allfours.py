"""Sample players' games of All Fours."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from accounts.models import User
from games import store
from games.ai.allfours import bots
from games.ai.allfours.bots import Level
from games.allfours.models import Table, find_table
from games.allfours.play.auto_moves import table_step
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting, move_entry
from games.allfours.table import closing, seating
from games.allfours.table.options import Choices
from games.engine.allfours.rules import PRESETS
from games.engine.allfours.sight import sight_of
from games.models import Game
from games.referee import Entry


def play_rated(players: Sequence[User], levels: Sequence[Level]) -> Game:
    """Each player's moves are chosen by a bot of their level."""
    rules = replace(PRESETS["classic"], players=len(players))
    # One transaction, or a running server's clock would play this game too.
    with store.writing():
        table = seating.open_table(players[0], Choices(rules, rated=True))
        for number, player in enumerate(players[1:], 1):
            seating.sit(player, table, number)
        return play_out(table, levels)


def play_the_experts(player: User, level: Level) -> Game:
    levels = (level, Level.EXPERT, Level.CLUB, Level.EXPERT)
    with store.writing():
        others = dict(enumerate(levels[1:], 1))
        table = seating.open_practice_table(player, Choices(PRESETS["classic"]), others)
        return play_out(table, levels)


def play_out(table: Table, levels: Sequence[Level]) -> Game:
    game = find_table(pk=table.pk).game
    assert game, "A full table has started."
    go_on = partial(_next_entry, levels)
    store.play(REFEREE, game, game.version, go_on(REFEREE.load(game))[0], go_on)
    closing.close(table)
    return game


def _next_entry(levels: Sequence[Level], sitting: Sitting) -> list[Entry]:
    seat = sitting.play.turn
    if sitting.play.is_over:
        return []
    if seat is None:
        return [table_step(sitting)]
    return [move_entry(seat, bots.choose(sight_of(sitting.play, seat), levels[seat]))]
