"""Starting an event, and ending it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.events.models import Event, Outcome, Status
from games.events.running.formats.runners import RUNNERS


def start(current: Event) -> None:
    """Make the draw. Call it while `changing` the event: the clock then opens its tables."""
    if current.status != Status.ENTERING:
        raise Refused(_("This event has already started."))
    current.status, current.started_at = Status.PLAYING, timezone.now()
    RUNNERS[current.format].start(current)


def end(current: Event, outcome: Outcome) -> None:
    """The clock closes any of its tables that are still open."""
    current.status, current.outcome, current.ended_at = Status.OVER, outcome, timezone.now()
    current.is_paused = False
