"""Where a player's friends are sitting now. A table that is not public is never shown."""

from typing import NamedTuple

from accounts import friends, presence
from accounts.models import Tie, User
from games.allfours.models import Chair

MOST_SHOWN = 5
_MOST_CONSIDERED = 100


class Company(NamedTuple):
    url: str
    names: list[str]
    free_seats: int
    """With none, the game can be watched."""


def friends_at_tables(player: User) -> list[Company]:
    """Those with a seat to take come first."""
    chairs = Chair.objects.filter(
        user__in=friends.tied_to(player, Tie.Kind.FRIEND).filter(is_active=True),
        table__public=True,
        table__practice=False,
        table__closed_at=None,
    ).exclude(table__chairs__user=player)
    newest = chairs.select_related("table", "user").order_by("-table__changed_at", "number")
    found: dict[int, Company] = {}
    for chair in newest.prefetch_related("table__chairs")[:_MOST_CONSIDERED]:
        table = chair.table
        is_open = table.game_id is None and not table.reserved
        free = len(table.seats) - len(table.chairs.all()) if is_open else 0
        can_watch = table.game_id is not None and table.spectators
        if chair.user and (free or can_watch) and presence.among([chair.user.pk], table.public_id):
            company = found.setdefault(table.pk, Company(table.get_absolute_url(), [], free))
            company.names.append(chair.user.username)
    return sorted(found.values(), key=lambda company: not company.free_seats)[:MOST_SHOWN]
