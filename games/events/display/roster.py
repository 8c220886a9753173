"""An event's entries, with the names that they go by today."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models.user import name_unless_deleted
from games.allfours.display.narration import list_of_names
from games.events.display.remembering import per_revision
from games.events.models import Entrant, Event


class Side(NamedTuple):
    """An entry. `players` leaves out whoever is only invited, and has "" for a deleted one."""

    number: int
    team: str
    players: tuple[str, ...]
    seed: int | None
    group: int | None
    place: int | None
    is_checked_in: bool
    is_drawn: bool
    has_withdrawn: bool

    @property
    def player_names(self) -> list[str]:
        return [name or _("Someone") for name in self.players]

    @property
    def names(self) -> list[str]:
        """What it is called in a draw: a team's name, or else each player's."""
        return [self.team] if self.team else self.player_names or [_("Someone")]

    @property
    def label(self) -> str:
        return list_of_names(self.names)


Roster = dict[int, Side]
"""By the entry's primary key, in the order of entering."""


@per_revision
def read(event: Event) -> Roster:
    players = defaultdict(list)
    accepted = Entrant.objects.filter(event=event, has_accepted=True)
    for entry_id, username in accepted.values_list("entry", "user__username"):
        players[entry_id].append(name_unless_deleted(username))
    rows = event.entries.values_list(
        "pk",
        "number",
        "name",
        "seed",
        "group",
        "place",
        "is_checked_in",
        "is_drawn",
        "withdrawn_at",
    )
    return {
        pk: Side(number, team, tuple(players[pk]), seed, group, place, is_in, is_drawn, bool(left))
        for pk, number, team, seed, group, place, is_in, is_drawn, left in rows
    }
