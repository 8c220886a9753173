"""The ways into a club: walking in, its link, a request or an invitation."""

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts import friends, throttle
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games.clubs.membership.guards import changing, require_organiser
from games.clubs.membership.telling import organisers_of, tell
from games.clubs.models import MOST_MEMBERS, Club, Joining, Outsider
from games.ids import new_id

Kind = Outsider.Kind


def standing_of(user_id: int | None, club: Club) -> str | None:
    """Whether they have asked, are invited or are barred."""
    return club.outsiders.filter(user=user_id).values_list("kind", flat=True).first()


def may_walk_in(club: Club, standing: str | None, key: str) -> bool:
    is_welcome = standing == Kind.INVITED or constant_time_compare(key, club.invitation_key)
    return standing != Kind.BARRED and (club.joining == Joining.OPEN or is_welcome)


def join(user: User, club: Club, key: str = "") -> bool:
    """Join, or else ask to. True if they are now a member. A second time changes nothing."""
    with changing(club) as current:
        if current.role_of(user.pk):
            return True
        standing = standing_of(user.pk, current)
        if may_walk_in(current, standing, key):
            throttle.spend("seat", user.pk)
            _admit(user, current)
            if standing == Kind.INVITED:
                sentence = gettext_noop("%(name)s has joined %(club)s.")
                tell(organisers_of(current), current, sentence, user)
            return True
        if standing == Kind.BARRED:
            raise NotAllowed(_("This club’s organisers have barred you from it."))
        if key:
            raise NotAllowed(_("That link no longer works. Ask an organiser for the new one."))
        if current.joining == Joining.INVITATION:
            raise NotAllowed(_("This club is by invitation only."))
        if standing is None:
            _ask(user, current)
        return False


def withdraw(user: User, club: Club) -> None:
    """Take back a request, or decline an invitation."""
    with changing(club) as current:
        if current.role_of(user.pk):
            raise Refused(_("You are already a member. You can leave from the club’s page."))
        current.outsiders.filter(user=user).exclude(kind=Kind.BARRED).delete()


def approve(by: User, club: Club, user: User) -> None:
    with changing(club) as current:
        require_organiser(by, current)
        _require_request(user, current)
        _admit(user, current)
        tell([user.pk], current, gettext_noop("You are now a member of %(club)s."))


def decline(by: User, club: Club, user: User, bar: bool = False) -> None:
    with changing(club) as current:
        require_organiser(by, current)
        _require_request(user, current)
        current.outsiders.filter(user=user).delete()
        if bar:
            current.outsiders.create(user=user, kind=Kind.BARRED)
        tell([user.pk], current, gettext_noop("Your request to join %(club)s was declined."))


def invite(by: User, club: Club, user: User) -> bool:
    """True if they had asked to join, and so are now a member."""
    name = {"name": isolated(user)}
    with changing(club) as current:
        require_organiser(by, current)
        _require_outsider(user, current)
        standing = standing_of(user.pk, current)
        if standing == Kind.ASKED:
            approve(by, current, user)
            return True
        if standing == Kind.INVITED:
            raise Refused(_("%(name)s has already been invited.") % name)
        if standing == Kind.BARRED:
            raise Refused(_("%(name)s is barred from this club. Lift the bar first.") % name)
        if friends.is_blocked_between(by, [user.pk]):
            raise Refused(_("You cannot invite %(name)s.") % name)
        _require_room(current)
        throttle.spend("invite", by.pk)
        current.outsiders.create(user=user, kind=Kind.INVITED)
        tell([user.pk], current, gettext_noop("%(name)s invites you to join %(club)s."), by)
        return False


def forget(by: User, club: Club, user: User, kind: Kind) -> None:
    """Take back an invitation, or lift a bar."""
    with changing(club) as current:
        require_organiser(by, current)
        _require_outsider(user, current)
        current.outsiders.filter(user=user, kind=kind).delete()


def replace_key(by: User, club: Club, old_key: str) -> None:
    """`old_key` is the one that they saw, so a stale page cannot spoil a link just shared."""
    with changing(club) as current:
        require_organiser(by, current)
        if old_key != current.invitation_key:
            raise Refused(_("The link has already been replaced. This is the new one."))
        current.invitation_key = new_id()
        current.save()


def _ask(user: User, club: Club) -> None:
    _require_room(club)
    throttle.spend("invite", user.pk)
    club.outsiders.create(user=user, kind=Kind.ASKED)
    sentence = gettext_noop("%(name)s asks to join %(club)s.")
    tell(organisers_of(club), club, sentence, user, "clubs:members")


def _admit(user: User, club: Club) -> None:
    _require_room(club)
    club.outsiders.filter(user=user).delete()
    club.members.create(user=user)


def _require_room(club: Club) -> None:
    if club.members.count() >= MOST_MEMBERS:
        why = ngettext(
            "This club is full. A club can have at most %(most)s member.",
            "This club is full. A club can have at most %(most)s members.",
            MOST_MEMBERS,
        )
        raise Refused(why % {"most": MOST_MEMBERS})


def _require_outsider(user: User, club: Club) -> None:
    if club.role_of(user.pk):
        raise Refused(_("%(name)s is already a member.") % {"name": isolated(user)})


def _require_request(user: User, club: Club) -> None:
    _require_outsider(user, club)
    if standing_of(user.pk, club) != Kind.ASKED:
        raise Refused(_("%(name)s is no longer asking to join.") % {"name": isolated(user)})
