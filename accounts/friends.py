"""Making friends, and keeping people away."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts import hooks, notices, presence, throttle
from accounts.languages import isolated
from accounts.models import Tie, User
from accounts.refusals import Refused, Unreadable

MOST_FRIENDS = 500


def find_account(name: str, even_if_barred: bool = False) -> User:
    name = name.strip().removeprefix("@")
    found = User.objects.named(name).filter(is_guest=False).first()
    if found is None or not (found.is_active or even_if_barred):
        raise Unreadable(_("No player is called “%(name)s”.") % {"name": isolated(name[:40])})
    return found


def tied_to(user: User, kind: Tie.Kind) -> QuerySet[User]:
    """Those whom this user has asked, befriended, blocked or muted."""
    return User.objects.filter(ties_from__user=user, ties_from__kind=kind).order_by("username")


def asking(user: User) -> QuerySet[User]:
    """Those who wait for this user's answer."""
    return User.objects.filter(ties__other=user, ties__kind=Tie.Kind.ASKED, is_active=True)


def friends_of(user: User) -> list[tuple[User, bool]]:
    """Each friend and whether they are online, those who are coming first."""
    friends = tied_to(user, Tie.Kind.FRIEND).filter(is_active=True)
    online = presence.among(friend.pk for friend in friends)
    return sorted(((friend, friend.pk in online) for friend in friends), key=lambda f: not f[1])


def are_friends(user: User, other: User) -> bool:
    return user.ties.filter(other=other, kind=Tie.Kind.FRIEND).exists()


def is_blocked_between(user: User, others: Iterable[int | None]) -> bool:
    """Whether the user has blocked any of these, or been blocked by one."""
    ids = [other for other in others if other]
    either_way = Q(user=user, other__in=ids) | Q(user__in=ids, other=user)
    return Tie.objects.filter(either_way, kind=Tie.Kind.BLOCKED).exists()


def unheard_by(user: User) -> QuerySet[Tie, int]:
    """The ids of those whose chat this user does not see."""
    silenced = user.ties.filter(kind__in=[Tie.Kind.BLOCKED, Tie.Kind.MUTED])
    return silenced.values_list("other", flat=True)


@transaction.atomic
def befriend(user: User, other: User) -> None:
    """Ask, or accept if the other has asked already. A second time changes nothing."""
    _require_another(user, other)
    _hold(user, other)
    is_accepting = _has_asked(other, user)
    if are_friends(user, other) or (_has_asked(user, other) and not is_accepting):
        return
    throttle.spend("invite", user.pk)
    if is_blocked_between(user, [other.pk]):
        raise Refused(_("You cannot ask %(name)s to be friends.") % {"name": isolated(other)})
    if user.ties.filter(kind__in=[Tie.Kind.FRIEND, Tie.Kind.ASKED]).count() >= MOST_FRIENDS:
        why = ngettext(
            "A player can have at most %(most)s friend.",
            "A player can have at most %(most)s friends.",
            MOST_FRIENDS,
        )
        raise Refused(why % {"most": MOST_FRIENDS})
    if is_accepting:
        drop_request(user, other)
        _tie(user, other, Tie.Kind.FRIEND)
        _tie(other, user, Tie.Kind.FRIEND)
        _tell(other, gettext_noop("%(name)s is now your friend."), user)
    else:
        _tie(user, other, Tie.Kind.ASKED)
        _tell(other, gettext_noop("%(name)s wants to be friends."), user)


def drop_request(user: User, other: User) -> None:
    """Withdraw or decline. If it has been accepted meanwhile, the friendship stays."""
    _between(user, other).filter(kind=Tie.Kind.ASKED).delete()


def unfriend(user: User, other: User) -> None:
    """End a friendship, or withdraw or decline a request."""
    _between(user, other).filter(kind__in=[Tie.Kind.FRIEND, Tie.Kind.ASKED]).delete()


@transaction.atomic
def block(user: User, other: User) -> None:
    _require_another(user, other)
    _hold(user, other)
    unfriend(user, other)
    _tie(user, other, Tie.Kind.BLOCKED)


def unblock(user: User, other: User) -> None:
    user.ties.filter(other=other, kind=Tie.Kind.BLOCKED).delete()


def mute(user: User, other: User) -> None:
    _require_another(user, other)
    _tie(user, other, Tie.Kind.MUTED)


def unmute(user: User, other: User) -> None:
    user.ties.filter(other=other, kind=Tie.Kind.MUTED).delete()


def forgive(user: User, other: User) -> None:
    """Both unblock and unmute."""
    user.ties.filter(other=other, kind__in=[Tie.Kind.BLOCKED, Tie.Kind.MUTED]).delete()


def _hold(user: User, other: User) -> None:
    """Make whatever else these two do to each other wait. One order, so no deadlock."""
    pair = User.objects.filter(pk__in=[user.pk, other.pk]).order_by("pk")
    list(pair.select_for_update(no_key=True).values_list("pk"))


def _between(user: User, other: User) -> QuerySet[Tie]:
    return Tie.objects.filter(Q(user=user, other=other) | Q(user=other, other=user))


def _has_asked(user: User, other: User) -> bool:
    return user.ties.filter(other=other, kind=Tie.Kind.ASKED).exists()


def _tie(user: User, other: User, kind: Tie.Kind) -> None:
    Tie.objects.get_or_create(user=user, other=other, kind=kind)


def _require_another(user: User, other: User) -> None:
    if user.pk == other.pk:
        raise Refused(_("That is your own name."))


def _tell(user: User, sentence: str, about: User) -> None:
    def write() -> hooks.Notice:
        text = _(sentence) % {"name": isolated(about)}
        return hooks.Notice(text=text, label=_("Friends"), url=reverse("friends"))

    notices.send(user.pk, write)
