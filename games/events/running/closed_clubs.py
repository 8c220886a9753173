"""A club that closes loses its coming events and fixtures. One under way is played to its end."""

from django.db.models import Q
from django.utils.translation import gettext_noop

from games.clubs.models import Club, Member, Role
from games.events.models import Event, Outcome, Status
from games.events.running.formats import draw
from games.events.running.locking import look_soon
from games.events.running.telling import tell


def hear_of_closing(club_id: int) -> None:
    """The deadlines are committed with the closing, so no crash can come between the two."""
    theirs = Event.objects.filter(Q(club=club_id) | Q(challenge__away=club_id))
    for event_id in theirs.filter(status=Status.ENTERING).values_list("pk", flat=True):
        look_soon(event_id)


def cancel_if_closed(event: Event) -> bool:
    """A step for the clock, while an event that has not started is held."""
    if event.club_id is None:
        return False
    theirs = Club.objects.filter(Q(pk=event.club_id) | Q(challenges_received__event=event))
    if not theirs.filter(closed_at__isnull=False).exists():
        return False
    draw.end(event, Outcome.CANCELLED)
    tell(event, _expecting(event), gettext_noop("%(event)s is cancelled, since a club has closed."))
    return True


def _expecting(event: Event) -> set[int]:
    """Its players, and whoever was raising a club's team for it."""
    raising = Member.objects.filter(club__in=event.entries.values("club")).exclude(role=Role.MEMBER)
    groups = (event.entrants, event.limers, raising)
    return {user for group in groups for user in group.values_list("user", flat=True) if user}
