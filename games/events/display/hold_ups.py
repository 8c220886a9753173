"""What an organiser is shown on the event's page: for `events/organising.html`."""

from accounts.models import User
from games.events.actions.permissions import is_organiser
from games.events.models import Event, Status


def panel(event: Event, reader: User | None) -> bool:
    return event.status != Status.OVER and is_organiser(reader, event)
