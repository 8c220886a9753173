"""Every place where a lower part of the site sets off a higher one."""

from functools import partial
from typing import Any

from django.conf import settings
from django.db.models.signals import post_delete, pre_delete
from django.utils import translation

from accounts import hooks, sanctions
from accounts.models import User
from games import cleanup, endings, live, player_data, store
from games.allfours.display import broadcast
from games.allfours.display.narration import SHOWN_BOT_NAMES
from games.allfours.play import referee
from games.allfours.play.referee import REFEREE as ALL_FOURS
from games.allfours.play.referee import record_of as all_fours_record
from games.allfours.table import (
    account_events,
    admission,
    closing,
    deadlines,
    match_results,
    reserved,
    seating,
)
from games.allfours.talk import chat
from games.claims import in_one_process
from games.clock import Handlers
from games.clubs.membership import account_events as members
from games.clubs.membership import founding
from games.clubs.models import Member
from games.clubs.play import counting as club_standings
from games.clubs.play import tables as club_tables
from games.events.display.personal import players as event_players
from games.events.running import account_events as entrants
from games.events.running import closed_clubs
from games.events.running import deadlines as events
from games.klondike.contests import challenge_notices, daily
from games.klondike.deals import pool
from games.klondike.play import erasing
from games.klondike.play.referee import REFEREE as KLONDIKE
from games.klondike.play.referee import record_of as klondike_record
from games.klondike.races import account_events as racers
from games.klondike.races import computer, lobby, resuming, running
from games.klondike.races.referee import RACE_REFEREE
from games.klondike.solving import compiling_ahead
from games.leaderboard.counting import backlog, standings
from games.leaderboard.profile.export import export_standings
from games.models import Kind
from games.referee import Referee

REFEREES: dict[str, Referee[Any]] = {
    Kind.ALL_FOURS: ALL_FOURS,
    Kind.KLONDIKE: KLONDIKE,
    Kind.RACE: RACE_REFEREE,
}

DUE: Handlers = {
    Kind.ALL_FOURS: deadlines.take_due_turn,
    Kind.KLONDIKE: computer.move_or_run_out_of_time,
    Kind.RACE: running.take_due_step,
}
"""What the clock calls when a game's `due_at` has come."""

WATCHES = [events.advance_those_due]
"""What the clock calls at every look, for deadlines that are not a game's."""

CHORES = [
    endings.of_games.tell_again,
    match_results.ENDINGS.tell_again,
    in_one_process(pool.restock_presets),
    in_one_process(daily.prepare_today),
    cleanup.aside(in_one_process(closing.close_idle_tables)),
    cleanup.aside(in_one_process(closing.forget_old_chat)),
    cleanup.aside(in_one_process(lobby.forget_unstarted)),
    cleanup.aside(in_one_process(sanctions.end_expired)),
    cleanup.aside(in_one_process(sanctions.finish_barring)),
    cleanup.finish_deletions,
    cleanup.sweep_if_due,
    cleanup.aside(in_one_process(standings.forget_past_periods)),
    cleanup.aside(in_one_process(standings.fold_censuses)),
    cleanup.aside(in_one_process(standings.finish_relisting)),
    backlog.resume,
    cleanup.aside(in_one_process(club_standings.resume)),
    compiling_ahead.compile_if_due,
]
"""What the clock calls as the server starts, and once a minute after."""

AFTER_A_GAP = [
    deadlines.give_fresh_clocks,
    events.give_fresh_graces,
    events.give_time_to_check_in,
    resuming.give_time_back,
]
"""What the clock calls before its first look, and after any outage."""

RECORDS: player_data.Recorders = {
    Kind.ALL_FOURS: all_fours_record,
    Kind.KLONDIKE: klondike_record,
    Kind.RACE: racers.record_of,
}
"""What writes a finished game's record."""


def connect() -> None:
    hooks.guest_joined[:] = [
        store.hand_over_games,
        seating.hand_over_tables,
        daily.hand_over_attempts,
        challenge_notices.hand_over,
        racers.hand_over,
        standings.adopt_guest_soon,
    ]
    hooks.listing_changed[:] = [standings.relist_after_commit, event_players.redraw_events]
    store.catching_up[:] = [backlog.work_off]
    referee.moved[:] = [broadcast.boards_to_send]
    endings.of_games.listeners |= {"standings": standings.hear_of, "match": match_results.hear_of}
    endings.of_games.listeners["challenge"] = challenge_notices.hear_of
    endings.of_games.listeners["race"] = running.hear_of
    endings.of_games.listeners["event"] = events.hear_of_game
    match_results.ENDINGS.listeners["event"] = events.hear_of_match
    match_results.ENDINGS.listeners["club"] = club_standings.hear_of
    admission.checks[:] = [club_tables.why_not_admitted]
    admission.doors[:] = [club_tables.door_to]
    founding.closed[:] = [closed_clubs.hear_of_closing]
    post_delete.connect(club_tables.hear_of_leaving, sender=Member)
    reserved.waiting[:] = [events.hear_of_waiting]
    # A signal, since Django's own code deletes users too.
    pre_delete.connect(standings.forget, sender=User)
    pre_delete.connect(members.drop_deleted, sender=User)
    pre_delete.connect(event_players.forget, sender=User)
    hooks.access_changed[:] = [live.close_sockets_of]
    hooks.renamed[:] = [account_events.redraw_tables]
    hooks.leaving[:] = [
        account_events.leave_tables,
        racers.withdraw,
        members.drop_if_banned,
        entrants.leave,
    ]
    hooks.erasing[:] = [
        account_events.erase_games,
        erasing.erase_games,
        racers.erase,
        entrants.erase,
        standings.erase,
        player_data.disown_games,
    ]
    hooks.is_heavy[:] = [player_data.is_heavy]
    hooks.exporting[:] = [
        partial(player_data.export_games, RECORDS),
        chat.export_lines,
        export_standings,
        members.export_clubs,
        event_players.export,
    ]
    hooks.reserved_names[:] = [
        translation.override(code)(str)(name)
        for code, _name in settings.LANGUAGES
        for name in SHOWN_BOT_NAMES
    ]
    hooks.notified[:] = [live.notify]
