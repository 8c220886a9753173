"""A club's beginning, its details, and its end."""

from collections.abc import Callable, Mapping
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions, throttle
from accounts.models import User
from accounts.models.user import search_key
from accounts.refusals import Refused
from games.clubs.membership.guards import changing, holding, require_owner
from games.clubs.membership.telling import members_online, tell
from games.clubs.models import Club, Joining, Role
from games.transactions import one_at_a_time

DOUBLE_TAP = timedelta(minutes=1)

closed: list[Callable[[int], None]] = []
"""Called with a club's id inside the transaction that closes it. `cardsite.wiring` fills it."""


def found(founder: User, name: str, description: str = "", joining: str = Joining.OPEN) -> Club:
    """The same form sent twice gives the same club."""
    sanctions.require_voice(founder)
    details = {"name": name, "description": description, "joining": joining}
    with one_at_a_time(f"clubs founded by {founder.pk}"):
        owned = Club.objects.filter(members__user=founder, members__role=Role.OWNER, closed_at=None)
        if repeat := owned.filter(founded_at__gt=timezone.now() - DOUBLE_TAP, **details).first():
            return repeat
        if owned.filter(name_key=search_key(name)).exists():
            raise Refused(_("You already own a club with that name."))
        throttle.spend("club", founder.pk)
        club = Club.objects.create(written_by=founder, **details)
        club.members.create(user=founder, role=Role.OWNER)
    return club


def edit(by: User, club: Club, changes: Mapping[str, str]) -> None:
    """`changes` has any of `name`, `description` and `joining`."""
    with changing(club) as current:
        require_owner(by, current)
        if changes.keys() & {"name", "description"}:
            sanctions.require_voice(by)
            current.written_by = by
        _save(current, changes)


def moderate(club: Club, changes: Mapping[str, str]) -> None:
    """A moderator's edit. Even a closed club's name is still shown, so it too can be changed."""
    with holding(club) as current:
        _save(current, changes)
        owners = current.members.filter(role=Role.OWNER).values_list("user", flat=True)
        sentence = gettext_noop("A moderator has changed the name or description of %(club)s.")
        tell(owners, current, sentence)


def close(by: User, club: Club) -> None:
    with changing(club) as current:
        require_owner(by, current)
        shut(current)


def shut(club: Club) -> None:
    """Its members and results stay on record, and nothing more can be done in it."""
    with changing(club) as current:
        current.closed_at = timezone.now()
        current.save()
        current.outsiders.all().delete()
        tell(members_online(current), current, gettext_noop("%(club)s has closed."))
        for listener in closed:
            listener(current.pk)


def _save(club: Club, changes: Mapping[str, str]) -> None:
    for field, value in changes.items():
        setattr(club, field, value)
    club.save()
