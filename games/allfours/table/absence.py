"""What a table does when its people come and go, so that nobody holds it up.

It is set off by the pages of those who are there. With nobody waiting, nothing need be done.
"""

from contextlib import suppress

from accounts.refusals import Refused
from games import store
from games.allfours.models import Queue, Table, find_table
from games.allfours.play.pacing import waits_for_a_person
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import leave_entry
from games.allfours.table import (
    last_change,
    lobby,
    matches,
    matchmaking,
    presence,
    rematches,
    seating,
)
from games.allfours.table.account_events import give_seat_to_a_bot
from games.allfours.table.last_change import Change
from games.allfours.table.locking import changing, redraw
from games.engine.allfours.rules import Rules
from games.models import Game


def check_in(table: Table, user_id: int | None) -> Table:
    """Note that someone is here, and give the table as that leaves it."""
    presence.arrive(table.public_id, user_id)
    return _note_who_is_away(_move_on(table, user_id))


def replace_the_absent(table: Table) -> None:
    """Bots take the seats of all who stay away, even if nobody is left to ask for that."""
    people = presence.people_at(table)
    for seat in presence.away_from(table):
        if presence.is_given_up_on(table, people[seat]):
            give_seat_to_a_bot(people[seat], table)


def _note_who_is_away(table: Table) -> Table:
    """Outside play a board names those who are away, so it is drawn again when they change."""
    if table.closed_at or table.practice or (table.game and not table.game.is_over):
        return table
    if table.reserved and table.game is None:  # It waits for their word, wherever they are.
        return table
    # After a game they may lose their seat, so one who is only reloading does not count.
    seats = presence.gone_from(table) if table.game else presence.away_from(table)
    away = sorted(user for seat, user in presence.people_at(table).items() if seat in seats)
    if away == table.away:
        return table
    with store.writing():
        as_read = Table.objects.filter(pk=table.pk, revision=table.revision)
        if as_read.update(away=away, revision=table.revision + 1):
            redraw(table)
    return find_table(pk=table.pk)


def _move_on(table: Table, user_id: int | None) -> Table:
    if user_id is None or table.closed_at or table.place_of(user_id) is None:
        return table
    if _only_waits(table):
        return table
    with suppress(Refused):
        if table.game is None:
            _fill_or_start(table, user_id)
        elif table.game.is_over and matches.is_decided(table, table.game):
            rematches.drop_lapsed_requests(table)
        elif table.game.is_over:
            matches.resume(table.game)
        elif table.turn_seconds or table.practice:
            return table
        else:
            _stand_in_for_the_absent(table, table.game)
    return find_table(pk=table.pk)


def _only_waits(table: Table) -> bool:
    """A reserved table before and after its match. A cup has hundreds, so none is read twice."""
    if not table.reserved:
        return False
    if table.game is None:
        return not all(chair.is_ready for chair in table.chairs.all())
    return table.game.is_over and matches.is_decided(table, table.game)


def _fill_or_start(table: Table, user_id: int) -> None:
    if table.queue == Queue.PAIR:
        lobby.queue_if_paired(table)
    elif table.queue == Queue.OPEN and matchmaking.regroup(Rules(**table.rules), table):
        return
    elif table.queue != Queue.OPEN and not table.reserved and _lacks_a_host(table):
        with changing(table) as current:
            if _lacks_a_host(current) and current.place_of(user_id) is not None:
                current.host_id = user_id
                last_change.post(current, Change.NEW_HOST, user_id)
    seating.start_if_ready(table)


def _lacks_a_host(table: Table) -> bool:
    return table.host_id is None or presence.is_given_up_on(table, table.host_id)


def _stand_in_for_the_absent(table: Table, game: Game) -> None:
    """With no clock a player may think for as long as they like, but only at the table."""
    sitting = REFEREE.load(game)
    seat = sitting.play.turn
    if seat is None or not waits_for_a_person(game, sitting):
        return
    user_id = game.seating[seat].user_id
    if user_id is None or presence.is_given_up_on(table, user_id):
        store.play(REFEREE, game, game.version, leave_entry(seat))
