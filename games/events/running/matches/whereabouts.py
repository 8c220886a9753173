"""Where a player is wanted."""

from accounts.prepared_queries import Prepared
from games.events.models import Event, TieTable

_open = TieTable.objects.filter(is_done=False, match__ended_at=None).order_by("pk")
_places_of = Prepared(
    lambda user: _open.filter(match__table__chairs__user__id=user).select_related(
        "tie", "match__table"
    )
)


def match_of(user_id: int, event: Event | None = None) -> TieTable | None:
    """The table at which they have a game to play: in this event, or else in any."""
    places = _places_of(user_id)
    return next((each for each in places if not event or each.tie.event_id == event.pk), None)
