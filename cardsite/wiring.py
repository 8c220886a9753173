"""Every place where a lower part of the site sets off a higher one."""

from functools import partial
from typing import Any

from django.db.models.signals import pre_delete

from accounts import hooks, sanctions
from accounts.models import User
from cardsite import garbage
from games import live, personal, store, sweeping
from games.allfours import chat, closing, departures, tables, turns
from games.allfours.referee import REFEREE as ALL_FOURS
from games.allfours.referee import record_of as all_fours_record
from games.allfours.words import BOT_NAMES
from games.clock import Handlers
from games.klondike import actions as klondike
from games.klondike import daily, erasing, pool
from games.klondike.referee import REFEREE as KLONDIKE
from games.klondike.referee import record_of as klondike_record
from games.leaderboard import standings
from games.leaderboard.export import export_standings
from games.models import Kind
from games.referee import Referee

REFEREES: dict[str, Referee[Any]] = {Kind.ALL_FOURS: ALL_FOURS, Kind.KLONDIKE: KLONDIKE}

DUE: Handlers = {Kind.ALL_FOURS: turns.take_due_turn, Kind.KLONDIKE: klondike.run_out_of_time}
"""What the clock calls when a game's `due_at` has come."""

CHORES = [
    pool.restock_presets,
    daily.prepare_today,
    closing.close_idle_tables,
    closing.forget_old_chat,
    sanctions.end_expired,
    sweeping.sweep_if_due,
    standings.forget_past_periods,
    garbage.collect_if_grown,
]
"""What the clock calls as the server starts, and once a minute after."""

AFTER_A_GAP = [turns.give_fresh_clocks]
"""What the clock calls before its first look, and after it could not reach the database."""

RECORDS: personal.Recorders = {Kind.ALL_FOURS: all_fours_record, Kind.KLONDIKE: klondike_record}
"""What writes a finished game's record."""


def connect() -> None:
    hooks.guest_joined[:] = [
        store.hand_over_games,
        tables.hand_over_tables,
        daily.hand_over_attempts,
        standings.adopt_guest,
    ]
    hooks.listing_changed[:] = [standings.relist_after_commit]
    store.game_ended[:] = [standings.count_game]
    # A signal, since Django's own code deletes users too.
    pre_delete.connect(standings.forget, sender=User)
    hooks.access_changed[:] = [live.close_sockets_of]
    hooks.renamed[:] = [departures.redraw_tables]
    hooks.leaving[:] = [departures.leave_tables]
    hooks.erasing[:] = [departures.erase_games, erasing.erase_games]
    hooks.exporting[:] = [
        partial(personal.export_games, RECORDS),
        chat.export_lines,
        export_standings,
    ]
    hooks.reserved_names[:] = BOT_NAMES
    hooks.notified[:] = [live.notify]
