"""Who may run an event, and who may play in it."""

from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed
from games.clubs.models import Club
from games.events.models import Entry, Event


def is_organiser(user: User | None, event: Event) -> bool:
    """Those who are named, and whoever runs the event's club."""
    if user is None:
        return False
    if event.organisers.filter(pk=user.pk).exists():
        return True
    return any(club.is_run_by(user.pk) for club in _clubs_behind(event))


def _clubs_behind(event: Event) -> list[Club]:
    """A fixture between two clubs is run by both."""
    visitors = Club.objects.filter(challenges_received__event=event) if event.is_for_teams else ()
    return [club for club in (event.club, *visitors) if club]


def require_organiser(user: User, event: Event) -> None:
    if not is_organiser(user, event):
        raise NotAllowed(_("Only an organiser of this event can do that."))


def may_play(user: User, event: Event) -> bool:
    return not (event.members_only and event.club) or event.club.role_of(user.pk) is not None


def require_may_play(user: User, event: Event) -> None:
    if user.is_guest:
        raise NotAllowed(_("Log in to enter an event."))
    if not may_play(user, event):
        why = _("This event is only for members of %(club)s, and %(name)s is not one.")
        raise NotAllowed(why % {"club": isolated(event.club), "name": isolated(user)})


def require_may_join(user: User, event: Event, entry: Entry | None) -> None:
    """A club's team in a fixture is for its members."""
    require_may_play(user, event)
    if entry and entry.club and entry.club.role_of(user.pk) is None:
        why = _("This team is only for members of %(club)s, and %(name)s is not one.")
        raise NotAllowed(why % {"club": isolated(entry.club), "name": isolated(user)})
