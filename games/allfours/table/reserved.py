"""Running a table that `seating.open_reserved_table` has opened for one match.

It is dealt once all its players have said that they are ready. If a game ends with a player gone,
the table goes back to waiting: it has no `game`, that player's chair is not ready, and the match
keeps its scoresheet. It waits for as long as whoever reserved it likes, who then calls `end_match`.

A banned or deleted player loses their chair, and a bot finishes their game. Their side is then
never ready until someone is put in by `substitute`.

A match that is played out is told through `match_results.ENDINGS`. One of a fixed number of games
may end level, as `How.PLAYED` with no winner.

Each function here that changes one table takes its lock, and does nothing if it has closed.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import notices
from accounts.hooks import Notice
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import Refused
from games.allfours.models import Match, MatchSeat, Ruling, Table
from games.allfours.table import closing, last_change, match_results, presence, summons
from games.allfours.table.last_change import Change
from games.allfours.table.locking import chairs_at, changing, redraw
from games.allfours.table.occasion import Occasion
from games.engine.allfours.seats import team_of
from games.models import Game
from games.transactions import writing

waiting: list[Callable[[Table], None]] = []
"""Each is given a reserved table that has gone back to waiting, or where someone has said that
they are ready (which may have dealt the game), has lost their chair or has been put in.

It is called inside the table's transaction, with the table's row saved, and must not change the
table. `cardsite.wiring` fills the list.
"""


def tell_of_waiting(table: Table) -> None:
    """Call it while `changing` the table."""
    table.save()
    for callback in waiting:
        callback(table)


def ready_sides(table: Table) -> set[int]:
    """The sides whose players are all in their chairs and have said that they are ready."""
    ready = {chair.number for chair in chairs_at(table) if chair.is_ready}
    return {0, 1} - {team_of(seat) for seat in table.seats if seat not in ready}


def set_ready_by(table: Table, when: datetime | None) -> None:
    """The time that its waiting room counts down to. It is only shown, and a deal clears it."""
    with suppress(Refused), changing(table) as current:
        current.occasion = Occasion.of(current)._replace(ready_by=when).as_stored()


def retitle(url: str, title: str) -> None:
    """Rename what is played for, at every table that leads back to `url`, even a closed one."""
    _amend(Table.objects.filter(reserved=True, occasion__url=url), title=title)


def mark_corrected(table_ids: Iterable[int]) -> None:
    """Have these tables, even closed ones, stop saying who won. Their games stand as played."""
    _amend(Table.objects.filter(pk__in=table_ids), is_corrected=True)


def _amend(tables: QuerySet[Table], **changes: Any) -> None:
    with writing():
        for table in tables.order_by("pk").select_for_update(no_key=True):
            table.occasion = Occasion.of(table)._replace(**changes).as_stored()
            table.revision += 1
            table.save(update_fields=["occasion", "revision"])
            redraw(table)


def substitute(
    table: Table, old_user_id: int | None, new_user: User, side: int | None = None
) -> None:
    """Give a player's chair to someone else, who has yet to say that they are ready.

    A game under way is finished by the old player, or by a bot. For a deleted player give None,
    and their `side`. Nothing is done if the old player is not in the match, or it has ended.
    """
    with suppress(Refused), changing(table) as current:
        places = MatchSeat.objects.filter(match=current.match_id, user=old_user_id)
        place = next((p for p in places if side in (None, team_of(p.number))), None)
        if place is None or not _is_undecided(current):
            return
        place.user = new_user
        place.save()
        current.chairs.filter(number=place.number).delete()
        current.chairs.create(number=place.number, user=new_user, is_ready=False)
        last_change.post(current, Change.SUBSTITUTED, new_user.pk, filter(None, [old_user_id]))
        for player in presence.people_at(current).values() if current.game else ():
            notices.send(player, partial(_notice_of, new_user, current))
        summons.tell(current, [old_user_id, new_user.pk])
        tell_of_waiting(current)


def end_match(table: Table, winner_side: int | None, ruling: Ruling = Ruling.STOPPED) -> None:
    """End the match from outside, and close the table, which tells its people the `ruling`.

    Finished games stand, an unfinished one counts for nothing, and no rating changes. A match that
    has already been played out is left as it is, with its result on show.
    """
    with suppress(Refused), changing(table) as current:
        if current.match and _is_undecided(current):
            match_results.end(current.match, winner_side, ruling)
            closing.shut(current)


def _notice_of(substitute: User, table: Table) -> Notice:
    """A board in mid-game has no room for it."""
    text = _("%(name)s comes in as a substitute for the next game.")
    text %= {"name": isolated(substitute)}
    return Notice(text=text, label=_("Details"), url=Occasion.of(table).url)


def _is_undecided(table: Table) -> bool:
    """It holds the game's row, so that no last card can end the match meanwhile."""
    for game in Game.objects.select_for_update(no_key=True).filter(pk=table.game_id or 0):
        match_results.score_game(game.pk)
    return Match.objects.filter(pk=table.match_id or 0, ended_at=None).exists()
