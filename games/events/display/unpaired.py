"""Who came to a pairs event alone, before the draw pairs them off."""

from games.events.display.roster import Roster
from games.events.models import Event
from games.events.running.formats.field import is_checking_in


def entries(event: Event, sides: Roster) -> list[int]:
    """Their entries' ids, oldest first. Of an odd number, the draw leaves out the last."""
    if event.entry_size != 2 or event.is_for_teams:
        return []
    asking = set(event.entrants.filter(has_accepted=False).values_list("entry", flat=True))
    has_check_in = is_checking_in(event)
    return [
        pk
        for pk, side in sides.items()
        if len(side.players) == 1 and pk not in asking and (side.is_checked_in or not has_check_in)
    ]


def odd_one_out(event: Event, sides: Roster) -> int | None:
    alone = entries(event, sides)
    return alone[-1] if len(alone) % 2 else None
