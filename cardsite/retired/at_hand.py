"""Tables were once kept between moves. Now each move reads its own."""

from typing import Any

from games.allfours.models import Table, find_table

MOST_KEPT = 0
Marks = list[tuple[Any, ...]]


def table_at_hand(**lookup: int | str) -> Table:
    return find_table(**lookup)
