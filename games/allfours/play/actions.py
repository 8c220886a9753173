"""What a person does in a game of All Fours."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.allfours.models import Table, find_table
from games.allfours.play import auto_moves, guided_hand
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting, leave_entry, move_entry, return_entry
from games.engine.allfours.moves import Move
from games.models import Game
from games.referee import Entry

_TRIES = 5


def move(player: User | None, table: Table, version: int, move: Move) -> None:
    if player:
        throttle.spend("move", player.pk)
    make_move(player, table, version, move)


def make_move(player: User | None, table: Table, version: int, move: Move) -> None:
    """With no rate limit. It changes only the database, so it may run in a group commit."""
    game, seat = _seated(player, table)
    if seat in game.snapshot["attendance"]["gone"] and version == game.version:
        raise Refused(_("A bot is holding your seat. Take it back to play."))
    store.play(REFEREE, game, version, move_entry(seat, move))


def leave(player: User | None, table: Table) -> None:
    """A bot holds the seat until its player takes it back."""
    if table.practice:
        raise Refused(_("A practice table waits for you, so just close the page."))
    _change_seat(player, table, leave_entry, is_gone=False)


def come_back(player: User | None, table: Table) -> None:
    _change_seat(player, table, return_entry, is_gone=True)


def go_on_with_lesson(player: User | None, table: Table, version: int) -> None:
    game, _seat = _seated(player, table, "move")
    sitting = REFEREE.load(game)
    if guided_hand.waits(table, sitting.play):
        store.play(REFEREE, game, version, auto_moves.table_step(sitting))


def _seated(player: User | None, table: Table, limit: str | None = None) -> tuple[Game, int]:
    if table.closed_at:
        raise Refused(_("This table has closed."))
    if table.game is None:
        raise Refused(_("The game starts when every seat is taken."))
    seated = store.require_seat(table.game, player)
    if limit:
        throttle.spend(limit, seated.player.pk)
    return table.game, seated.number


def _change_seat(
    player: User | None, table: Table, entry: Callable[[int], Entry], is_gone: bool
) -> None:
    """Unlike a move, this is wanted whatever has been played meanwhile, so it is tried again."""

    def stand_in_at_once(sitting: Sitting) -> list[Entry]:
        # Otherwise leaving and returning on one's own turn would renew its clock for ever.
        is_due = sitting.play.turn == seat and seat in sitting.attendance.gone
        return [auto_moves.stand_in_move(sitting)] if is_due else []

    for tries_left in reversed(range(_TRIES)):
        game, seat = _seated(player, table, "seat")
        if game.is_over or (seat in REFEREE.load(game).attendance.gone) != is_gone:
            return
        try:
            store.play(REFEREE, game, game.version, entry(seat), stand_in_at_once)
            return
        except store.Stale:
            if not tries_left:
                raise
            table = find_table(pk=table.pk)
