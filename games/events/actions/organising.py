"""An organiser's tools for the event as a whole."""

from accounts.models import User
from games.events.actions import acts, entries
from games.events.actions.permissions import require_organiser
from games.events.models import Event
from games.events.running import draw
from games.events.running.locking import changing


def start(organiser: User, event: Event) -> None:
    with changing(event) as current:
        require_organiser(organiser, current)
        entries.require_not_over(current)
        draw.start(current)
        acts.record(current, organiser, acts.Kind.STARTED)
