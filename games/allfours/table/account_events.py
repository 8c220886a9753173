"""What tables do when a player is renamed, barred or deleted."""

from contextlib import suppress

from django.db.models import F, Q, QuerySet

from accounts.refusals import Refused
from games import player_data, store
from games.allfours.models import Chair, ChatLine, Match, MatchSeat, Queue, Table, find_table
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import leave_entry
from games.allfours.table import reserved
from games.allfours.table.closing import close, shut
from games.allfours.table.locking import chairs_at, changing
from games.models import Kind

_TRIES = 10
_AT_A_TIME = 25


def redraw_tables(user_id: int) -> None:
    for table in _tables_of(user_id).filter(practice=False):
        with suppress(Refused), changing(table):
            pass


def leave_tables(user_id: int) -> None:
    """Nobody is left waiting for them: a bot holds their seat, and the host's role passes on."""
    for table in _tables_of(user_id).filter(practice=False):
        give_seat_to_a_bot(user_id, table)
        with suppress(Refused), changing(table) as current:
            _give_up_chair(user_id, current)


def unseat_between_matches(user_id: int, table: Table) -> None:
    """For someone who may no longer sit there. They are left to finish a match."""
    with suppress(Refused), changing(table) as current:
        if current.game is None or (current.match and current.match.ended_at):
            _give_up_chair(user_id, current)


def erase_games(user_id: int) -> None:
    """Their games with bots, and the tables at which they sat alone.

    A table where others have played is only closed, since their matches would go with it.
    """
    player_data.erase_rows(ChatLine.objects.filter(Q(author=user_id) | Q(only_for=user_id)))
    games = player_data.solo_games(user_id).filter(kind=Kind.ALL_FOURS)
    tables = Table.objects.filter(Q(game__in=games) | Q(game=None, host=user_id))
    shared = MatchSeat.objects.filter(bot="").exclude(user=user_id).values("match__table")
    for table in tables.filter(pk__in=shared, closed_at=None):
        with suppress(Refused):
            close(table)
    # One table may have had any number of matches, so those before its last go first.
    matches = Match.objects.filter(games__game__in=games)
    player_data.erase_rows(matches.exclude(table__match=F("pk")), _AT_A_TIME)
    player_data.erase_rows(tables.exclude(pk__in=shared), _AT_A_TIME)
    player_data.erase_rows(matches, _AT_A_TIME)
    player_data.erase(games)
    player_data.erase_rows(Chair.objects.filter(user=user_id))
    player_data.disown(Table.objects.filter(host=user_id), "host")
    player_data.disown(MatchSeat.objects.filter(user=user_id))


def _tables_of(user_id: int) -> QuerySet[Table]:
    return Table.objects.filter(chairs__user=user_id, closed_at=None)


def give_seat_to_a_bot(user_id: int, table: Table) -> None:
    for _ in range(_TRIES):
        table = find_table(pk=table.pk)
        game, seat = table.game, table.place_of(user_id)
        if not game or game.is_over or seat is None or seat in REFEREE.load(game).attendance.gone:
            return
        with suppress(store.Stale):
            store.play(REFEREE, game, game.version, leave_entry(seat))


def _give_up_chair(user_id: int, table: Table) -> None:
    if table.reserved:
        table.chairs.filter(user=user_id).delete()
        reserved.tell_of_waiting(table)
        return
    others = [chair.user_id for chair in chairs_at(table) if chair.user_id not in (None, user_id)]
    if table.game is None or table.game.is_over:
        table.chairs.filter(user=user_id).delete()
    if not others or (table.queue == Queue.PAIR and table.game is None):
        shut(table)
    elif table.host_id == user_id:
        table.host_id = others[0]
