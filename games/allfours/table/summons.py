"""Calling players to the table that is reserved for them, on whichever page they have open."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from accounts.prepared_queries import Prepared
from games import live
from games.allfours.models import Chair, MatchSeat, Table
from games.ids import address
from games.transactions import after_commit


class Summons(NamedTuple):
    table_id: str
    title: str
    is_dealt: bool
    is_ready: bool

    @property
    def url(self) -> str:
        return address("allfours:table", self.table_id)

    @property
    def must_answer(self) -> bool:
        return not (self.is_dealt or self.is_ready)


_reserved_for = Prepared(
    lambda user: (
        Chair.objects.filter(
            user__id=user, table__reserved=True, table__closed_at=None, table__match__ended_at=None
        )
        .order_by("table")
        .values_list("table__public_id", "table__occasion", "table__game_id", "is_ready")
    )
)


def most_urgent(user_id: int, besides: str = "") -> Summons | None:
    """`besides` is the id of a table that they are looking at already."""
    found = [
        Summons(table_id, occasion.get("title", ""), game_id is not None, is_ready)
        for table_id, occasion, game_id, is_ready in _reserved_for(user_id)
        if table_id != besides
    ]
    return max(found, key=lambda each: (each.must_answer, each.is_dealt), default=None)


def tell(table: Table, user_ids: Iterable[int | None]) -> None:
    """Once this is committed, their pages ask again where they are wanted."""
    people = [user_id for user_id in user_ids if user_id]
    after_commit(partial(live.summon, people, table.get_absolute_url()))


def tell_all(table: Table) -> None:
    tell(table, MatchSeat.objects.filter(match=table.match_id).values_list("user", flat=True))
