"""An organiser's tools for the event as a whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import friends, throttle
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import Refused
from games.events.actions import acts, entries
from games.events.actions.acts import Kind
from games.events.actions.permissions import require_organiser
from games.events.models import Event, Status
from games.events.running import rulings
from games.events.running.formats import draw
from games.events.running.locking import changing
from games.events.running.telling import tell

MOST_ORGANISERS = 20


@contextmanager
def as_organiser(organiser: User, event: Event, even_if_over: bool = False) -> Iterator[Event]:
    with changing(event) as current:
        require_organiser(organiser, current)
        if not even_if_over:
            rulings.require_not_over(current)
        yield current


def start(organiser: User, event: Event) -> None:
    with as_organiser(organiser, event) as current:
        draw.start(current)
        acts.record(current, organiser, Kind.STARTED)


def pause(organiser: User, event: Event, reason: str = "") -> None:
    """Matches that have been called go on, and no other is called."""
    with as_organiser(organiser, event) as current:
        if current.status != Status.PLAYING:
            raise Refused(_("This event has not started."))
        if current.is_paused:
            raise Refused(_("This event is already paused."))
        current.is_paused = True
        acts.record(current, organiser, Kind.PAUSED, reason)


def resume(organiser: User, event: Event, reason: str = "") -> None:
    with as_organiser(organiser, event) as current:
        if not current.is_paused:
            raise Refused(_("This event is not paused."))
        current.is_paused = False
        acts.record(current, organiser, Kind.RESUMED, reason)


def require_may_cancel(organiser: User, event: Event) -> None:
    require_organiser(organiser, event)
    rulings.require_not_over(event)


def cancel(organiser: User, event: Event, reason: str = "") -> None:
    with as_organiser(organiser, event) as current:
        acts.record(current, organiser, Kind.CANCELLED, reason)
        rulings.cancel(current)
        sentence = gettext_noop("%(name)s has cancelled %(event)s.")
        tell(current, entries.everyone_but(organiser, current), sentence, organiser)


def name_organiser(organiser: User, event: Event, other: User) -> None:
    name = {"name": isolated(other)}
    with as_organiser(organiser, event, even_if_over=True) as current:
        if current.organisers.filter(pk=other.pk).exists():
            raise Refused(_("%(name)s is already an organiser.") % name)
        if friends.is_blocked_between(organiser, [other.pk]):
            raise Refused(_("You cannot make %(name)s an organiser.") % name)
        if current.organisers.count() >= MOST_ORGANISERS:
            raise Refused(_("The limit on organisers is %(most)s.") % {"most": MOST_ORGANISERS})
        throttle.spend("invite", organiser.pk)
        current.organisers.add(other)
        acts.record(current, organiser, Kind.NAMED, user=other.pk)
        sentence = gettext_noop("%(name)s has made you an organiser of %(event)s.")
        tell(current, [other.pk], sentence, organiser)


def unname_organiser(organiser: User, event: Event, other: User) -> None:
    with as_organiser(organiser, event, even_if_over=True) as current:
        if not current.organisers.filter(pk=other.pk).exists():
            raise Refused(_("%(name)s is not an organiser.") % {"name": isolated(other)})
        if not current.organisers.filter(is_active=True).exclude(pk=other.pk).exists():
            raise Refused(_("An event needs an organiser. Add another first."))
        current.organisers.remove(other)
        acts.record(current, organiser, Kind.UNNAMED, user=other.pk)
