"""Changing a table, as opposed to its game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.current_player import hold_guests
from accounts.refusals import Refused
from games import live, store
from games.allfours.models import Chair, Table, find_table
from games.transactions import after_commit


@contextmanager
def changing(table: Table) -> Iterator[Table]:
    """Hold an open table against other changes, give it afresh, then save it and tell everyone."""
    with store.writing():
        if table.practice and table.host_id:  # Nowhere else can a guest sit.
            hold_guests([table.host_id])
        # Writing first takes the row's lock, on any database.
        is_open = Table.objects.filter(pk=table.pk, closed_at=None)
        if not is_open.update(revision=F("revision") + 1, changed_at=timezone.now()):
            raise Refused(_("This table has closed."))
        current = find_table(pk=table.pk)
        game_before = current.game_id
        yield current
        current.save()
        # A new game's first deal has sent everyone a board already.
        if current.game_id in (game_before, None):
            redraw(current)


@contextmanager
def unless_already(table: Table, is_done: Callable[[Table], bool]) -> Iterator[None]:
    """A double tap is no error: a refusal is dropped if the table is already as was asked."""
    try:
        yield
    except Refused:
        if not is_done(find_table(pk=table.pk)):
            raise


def redraw(table: Table) -> None:
    """Once the change is committed, have every socket at this table read its board afresh."""
    news = {"type": "table.changed", "stamp": table.stamp}
    after_commit(partial(live.publish, table.group, news))


def chairs_at(table: Table) -> list[Chair]:
    """As they are now, and not as they were when the table was read."""
    return list(Chair.objects.filter(table=table.pk).select_related("user"))


def swap_chairs(table: Table, numbers: Sequence[int]) -> None:
    """Whoever is in either of two chairs goes to the other."""
    first, second = numbers
    # No two may share a number even for a moment, so one goes by a chair that does not exist.
    for old, new in ((first, 9), (second, first), (9, second)):
        Chair.objects.filter(table=table, number=old).update(number=new)
