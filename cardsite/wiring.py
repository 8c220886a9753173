"""Every place where a lower part of the site sets off a higher one."""

from accounts import hooks
from games import live, store
from games.allfours import closing, tables, turns
from games.allfours.words import BOT_NAMES
from games.clock import Handlers
from games.klondike import actions as klondike
from games.klondike import daily, pool
from games.models import Kind

DUE: Handlers = {Kind.ALL_FOURS: turns.take_due_turn, Kind.KLONDIKE: klondike.run_out_of_time}
"""What the clock calls when a game's `due_at` has come."""

CHORES = [
    pool.restock_presets,
    daily.prepare_today,
    closing.close_idle_tables,
    closing.forget_old_chat,
]
"""What the clock calls as the server starts, and once a minute after."""

AFTER_A_GAP = [turns.give_fresh_clocks]
"""What the clock calls before its first look, and after it could not reach the database."""


def connect() -> None:
    hooks.guest_joined[:] = [
        store.hand_over_games,
        tables.hand_over_tables,
        daily.hand_over_attempts,
    ]
    hooks.access_changed[:] = [live.close_sockets_of]
    hooks.reserved_names[:] = BOT_NAMES
    hooks.notified[:] = [live.notify]
