"""What every change to a club begins with: its lock, and who may make the change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games.clubs.models import Club, Role
from games.transactions import one_at_a_time


@contextmanager
def holding(club: Club) -> Iterator[Club]:
    """Make other changes to the club wait, and give its row as it is now."""
    with one_at_a_time(f"club {club.pk}"):
        yield Club.objects.get(pk=club.pk)


@contextmanager
def changing(club: Club) -> Iterator[Club]:
    """Like `holding`, but a club that has closed is refused."""
    with holding(club) as current:
        require_open(current)
        yield current


def require_open(club: Club) -> None:
    if club.closed_at:
        raise Refused(_("This club has closed."))


def require_member(user: User, club: Club) -> None:
    if club.role_of(user.pk) is None:
        raise NotAllowed(_("Only this club’s members can do that."))


def require_organiser(user: User, club: Club) -> None:
    """An owner is an organiser too."""
    if not club.is_run_by(user.pk):
        raise NotAllowed(_("Only this club’s organisers can do that."))


def require_owner(user: User, club: Club) -> None:
    if club.role_of(user.pk) != Role.OWNER:
        raise NotAllowed(_("Only an owner of this club can do that."))
