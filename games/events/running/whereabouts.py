"""Where a player is wanted."""

from games.events.models import Event, TieTable


def match_of(user_id: int, event: Event | None = None) -> TieTable | None:
    """The table at which they have a game to play: in this event, or else in any."""
    places = TieTable.objects.filter(
        is_done=False, match__ended_at=None, match__table__chairs__user=user_id
    )
    if event:
        places = places.filter(tie__event=event)
    return places.select_related("tie", "match__table").first()
