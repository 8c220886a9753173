"""Starting an event."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.events.models import Event, Status
from games.events.running.formats import RUNNERS


def start(current: Event) -> None:
    """Make the draw. Call it while `changing` the event: the clock then opens its tables."""
    if current.status != Status.ENTERING:
        raise Refused(_("This event has already started."))
    current.status, current.started_at = Status.PLAYING, timezone.now()
    RUNNERS[current.format].start(current)
