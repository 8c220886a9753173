"""Every place where a lower part of the site sets off a higher one."""

from accounts import hooks
from games import live, store
from games.allfours import actions as allfours
from games.allfours import tables
from games.clock import Handlers
from games.models import Kind

DUE: Handlers = {Kind.ALL_FOURS: allfours.take_due_turn}
"""What the clock calls when a game's `due_at` has come."""


def connect() -> None:
    hooks.guest_joined[:] = [store.hand_over_games, tables.hand_over_tables]
    hooks.access_changed[:] = [live.close_sockets_of]
