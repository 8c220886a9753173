"""The reader's own entry, and what they can do about it: for `events/entering.html`."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q

from accounts import friends
from accounts.models import Tie, User
from games.events.actions import entries
from games.events.actions.permissions import may_play
from games.events.display import roster, unpaired
from games.events.models import Entrant, Entry, Event, Format, Status
from games.events.running.formats.field import check_in_opens_at, is_checking_in

MOST_SUGGESTED = 100


@dataclass
class OwnEntry:
    entry: Entry | None = None
    partner: str = ""
    asked: str = ""
    """A partner who has not answered."""
    is_odd_one_out: bool = False
    invitations: list[tuple[int, str]] = field(default_factory=list)
    """Each entry's id, and who asks."""
    suggestions: list[str] = field(default_factory=list)
    may_play: bool = True
    check_in_opens_at: datetime | None = None
    is_checking_in: bool = False
    may_withdraw: bool = False


def read(event: Event, reader: User | None) -> OwnEntry | None:
    """None if there is nothing to show. A lime has its own way in."""
    if event.format == Format.LIME or event.status == Status.OVER:
        return None
    entry = entries.entry_of(event, reader) if reader else None
    if event.status == Status.PLAYING:
        return OwnEntry(entry, may_withdraw=_is_still_in(event, entry)) if entry else None
    own = OwnEntry(
        entry,
        check_in_opens_at=check_in_opens_at(event),
        is_checking_in=is_checking_in(event),
        may_withdraw=entry is not None,
    )
    if reader:
        own.may_play = may_play(reader, event)
    if reader and event.entry_size == 2:
        _read_partners(own, event, reader)
    return own


def _read_partners(own: OwnEntry, event: Event, reader: User) -> None:
    others = Entrant.objects.exclude(user=reader).exclude(user=None)
    if own.entry and (other := others.filter(entry=own.entry).select_related("user").first()):
        if other.has_accepted:
            own.partner = str(other.user)
            return
        own.asked = str(other.user)
    elif own.entry:
        own.is_odd_one_out = unpaired.odd_one_out(event, roster.read(event)) == own.entry.pk
    asking = others.filter(entry__in=entries.invitations_to(event, reader).values("entry"))
    blocked = friends.tied_to(reader, Tie.Kind.BLOCKED)
    own.invitations = list(asking.exclude(user__in=blocked).values_list("entry", "user__username"))
    known = friends.tied_to(reader, Tie.Kind.FRIEND).filter(is_active=True)
    own.suggestions = list(known.values_list("username", flat=True)[:MOST_SUGGESTED])


def _is_still_in(event: Event, entry: Entry) -> bool:
    if entry.withdrawn_at or not entry.is_drawn:
        return False
    to_play = event.ties.filter(Q(home=entry) | Q(away=entry), how="")
    may_go_through = event.go_through > 0 and not event.ties.filter(stage="knockout").exists()
    return to_play.exists() or may_go_through
