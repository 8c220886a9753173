"""Changing roles, and the ways out of a club. An open club always has an owner."""

from django.db.models import Case, When
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games.clubs.membership.founding import shut
from games.clubs.membership.guards import changing, holding, require_organiser, require_owner
from games.clubs.membership.telling import tell
from games.clubs.models import Club, Member, Outsider, Role

BY_RANK = Case(*(When(role=role, then=rank) for rank, role in enumerate(Role)))
"""Orders members: owners, organisers, and the rest."""

_NOW_HAS_ROLE = {
    Role.OWNER: gettext_noop("You are now an owner of %(club)s."),
    Role.ORGANISER: gettext_noop("You are now an organiser of %(club)s."),
    Role.MEMBER: gettext_noop("You are no longer an organiser of %(club)s."),
}


def appoint(by: User, club: Club, user: User, role: Role) -> None:
    """Owners give roles, and an organiser may step down."""
    with changing(club) as current:
        if not (user == by and role == Role.MEMBER):
            require_owner(by, current)
        member = _member(user, current)
        if member.role != role:
            _require_another_owner(member)
            _give_role(member, role, is_told=user != by)


def leave(user: User, club: Club) -> None:
    with changing(club) as current:
        if member := current.members.filter(user=user).first():
            _require_another_owner(member)
            member.delete()


def remove(by: User, club: Club, user: User, bar: bool = False) -> None:
    with changing(club) as current:
        require_organiser(by, current)
        if user == by:
            raise Refused(_("That is your own name. You can leave from the club’s page."))
        member = _member(user, current)
        if member.role != Role.MEMBER and current.role_of(by.pk) != Role.OWNER:
            raise NotAllowed(_("Only an owner can remove an organiser or another owner."))
        member.delete()
        if bar:
            current.outsiders.create(user=user, kind=Outsider.Kind.BARRED)
        tell([user.pk], current, gettext_noop("You have been removed from %(club)s."))


def drop(user_id: int, club: Club) -> None:
    """Take out someone who has left the site. The club passes to an heir, or closes."""
    with holding(club) as current:
        current.members.filter(user=user_id).delete()
        if current.closed_at or current.members.filter(role=Role.OWNER).exists():
            return
        if heir := current.members.order_by("-user__is_active", BY_RANK, "joined_at", "pk").first():
            _give_role(heir, Role.OWNER, is_told=True)
        else:
            shut(current)


def _member(user: User, club: Club) -> Member:
    member = club.members.filter(user=user).first()
    if member is None:
        raise Refused(_("%(name)s is not a member of this club.") % {"name": isolated(user)})
    return member


def _give_role(member: Member, role: Role, is_told: bool) -> None:
    member.role = role
    member.save(update_fields=["role"])
    if is_told:
        tell([member.user_id], member.club, _NOW_HAS_ROLE[role])


def has_another_owner(club: Club, user_id: int | None) -> bool:
    owners = club.members.filter(role=Role.OWNER, user__is_active=True)
    return owners.exclude(user=user_id).exists()


def _require_another_owner(member: Member) -> None:
    if member.role != Role.OWNER or has_another_owner(member.club, member.user_id):
        return
    if member.club.members.exclude(pk=member.pk).exists():
        raise Refused(_("You are the only owner. Make another member an owner first."))
    raise Refused(_("You are the only member. Close the club instead."))
