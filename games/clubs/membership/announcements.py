"""What a club's organisers tell its members."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions, throttle
from accounts.models import Tie, User
from accounts.refusals import Refused
from games.clubs.membership.founding import DOUBLE_TAP
from games.clubs.membership.guards import changing, require_organiser
from games.clubs.membership.telling import members_online, tell
from games.clubs.models import Club


def post(author: User, club: Club, text: str) -> None:
    """The same text sent twice is posted once."""
    with changing(club) as current:
        require_organiser(author, current)
        sanctions.require_voice(author)
        just_now = current.announcements.filter(posted_at__gt=timezone.now() - DOUBLE_TAP)
        if just_now.filter(author=author, text=text).exists():
            return
        throttle.spend("announcement", author.pk)
        current.announcements.create(author=author, text=text)
    not_listening = author.ties_from.filter(kind__in=[Tie.Kind.BLOCKED, Tie.Kind.MUTED])
    told = members_online(current) - {author.pk, *not_listening.values_list("user", flat=True)}
    tell(told, current, gettext_noop("%(club)s has a new announcement."))


def remove(by: User, club: Club, number: int) -> None:
    with changing(club) as current:
        require_organiser(by, current)
        deleted, _by_model = current.announcements.filter(pk=number).delete()
        if not deleted:
            raise Refused(_("That announcement has already been removed."))
