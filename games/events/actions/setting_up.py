"""Making an event, and changing it before it starts."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions, throttle
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import marks
from games.events.actions import acts, entries
from games.events.actions.permissions import require_organiser
from games.events.models import Event, Format, Status
from games.events.running.locking import changing, look_soon
from games.events.running.telling import tell
from games.transactions import one_at_a_time

DOUBLE_TAP = timedelta(minutes=1)


def create_event(maker: User, **settings: Any) -> Event:
    """`settings` are fields of `Event`: at least `name`, `format` and `table_choices`.

    The same again at once gives the same event, so long as nobody has entered it.
    """
    if maker.is_guest:
        raise NotAllowed(_("Log in to set up an event."))
    _require_to_run_the_club(maker, Event(**settings))
    sanctions.require_voice(maker)
    throttle.spend("new_event", maker.pk)
    with one_at_a_time(f"new event by {maker.pk}"):
        just_made = maker.events_organised.filter(
            made_at__gt=timezone.now() - DOUBLE_TAP,
            status=Status.ENTERING,
            entries=None,
            limers=None,
        )
        for event in just_made:
            if not _differences(event, settings):
                return event
        event = Event.objects.create(**settings)
        event.organisers.add(maker)
        look_soon(event.pk)
    return event


def mark_of(event: Event) -> int:
    """Of its settings, so an entry or an outage does not make a form stale."""
    return marks.of(model_to_dict(event, exclude=["revision", "put_off_until", "organisers"]))


def edit_event(organiser: User, event: Event, seen: int | None = None, **settings: Any) -> None:
    with changing(event) as current:
        require_organiser(organiser, current)
        require_editable(current)
        changed = _differences(current, settings)
        if changed:
            marks.require_unchanged(seen, mark_of(current))
        if {"club", "format", "groups", "go_through", "members_only"} & set(changed):
            entries.require_open_field(current)
        shape = _shape(current)
        for name in changed:
            setattr(current, name, settings[name])
        if {"name", "description"} & set(changed):
            sanctions.require_voice(organiser)
        if "club" in changed:
            _require_to_run_the_club(organiser, current)
            current.organisers.add(organiser)
        if current.entries.exists() or current.limers.exists():
            _require_the_entries_to_fit(current, shape)
        if "starts_at" in changed:
            current.entries.update(is_checked_in=False)
            sentence = gettext_noop("%(name)s has changed when %(event)s starts.")
            tell(current, entries.everyone_but(organiser, current), sentence, organiser)
        if changed:
            acts.record(
                current,
                organiser,
                acts.Kind.RETIMED if "starts_at" in changed else acts.Kind.EDITED,
            )


def require_editable(event: Event) -> None:
    if event.status != Status.ENTERING:
        raise Refused(_("An event can be changed only before it starts."))


def _differences(event: Event, settings: dict[str, Any]) -> list[str]:
    return [name for name, value in settings.items() if getattr(event, name) != value]


def _shape(event: Event) -> tuple[int, bool, bool]:
    return event.side_size, event.is_for_teams, event.format == Format.LIME


def _require_the_entries_to_fit(event: Event, shape: tuple[int, bool, bool]) -> None:
    if _shape(event) != shape:
        raise Refused(
            _("People have entered, so you can no longer change who plays, or to or from a lime.")
        )
    if event.is_for_teams:
        accepted = Count("entrants", filter=Q(entrants__has_accepted=True))
        if team := event.entries.alias(size=accepted).filter(size__gt=event.entry_size).first():
            why = _("%(team)s has too many players for so few tables. Take some out first.")
            raise Refused(why % {"team": isolated(team)})
    entries.require_room(event, people=0, teams=0)


def _require_to_run_the_club(user: User, event: Event) -> None:
    if event.club and (event.club.closed_at or not event.club.is_run_by(user.pk)):
        raise NotAllowed(_("Only a club’s owners and organisers can set up its events."))
