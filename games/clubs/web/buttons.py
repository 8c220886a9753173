"""What each value of `do` does on a club's pages. Each gives a sentence that says it is done."""

from collections.abc import Callable
from functools import partial

from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import friends
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import Unreadable
from games import inputs
from games.clubs.forms import AnnouncementForm
from games.clubs.membership import announcements, founding, joining, roles
from games.clubs.models import Club, Outsider, Role

Button = Callable[[User, Club, QueryDict], str]


def _join(user: User, club: Club, sent: QueryDict) -> str:
    if joining.join(user, club, sent.get("key", "")):
        return _("You are a member of %(club)s.") % {"club": isolated(club)}
    return _("Your request has been sent.")


def _withdraw(user: User, club: Club, sent: QueryDict) -> str:
    joining.withdraw(user, club)
    return _("You are not joining %(club)s.") % {"club": isolated(club)}


def _leave(user: User, club: Club, sent: QueryDict) -> str:
    roles.leave(user, club)
    return _("You have left %(club)s.") % {"club": isolated(club)}


def _close(user: User, club: Club, sent: QueryDict) -> str:
    founding.close(user, club)
    return _("%(club)s has closed.") % {"club": isolated(club)}


def _invite(user: User, club: Club, sent: QueryDict) -> str:
    player = _player(sent, even_if_barred=False)
    if joining.invite(user, club, player):
        return _("%(name)s is now a member.") % {"name": isolated(player)}
    return _("%(name)s has been invited.") % {"name": isolated(player)}


def _replace_link(user: User, club: Club, sent: QueryDict) -> str:
    joining.replace_key(user, club, sent.get("key", ""))
    return _("This is the new link. The old one no longer lets anyone in.")


def _announce(user: User, club: Club, sent: QueryDict) -> str:
    form = AnnouncementForm(sent)
    if not form.is_valid():
        raise Unreadable(form.errors["text"][0])
    announcements.post(user, club, form.cleaned_data["text"])
    return _("Your announcement is posted.")


def _remove_announcement(user: User, club: Club, sent: QueryDict) -> str:
    announcements.remove(user, club, inputs.number(sent, "announcement", 2**31 - 1))
    return _("The announcement has been removed.")


def _on_a_player(action: Callable[[User, Club, User], None], done: str | Promise) -> Button:
    def press(user: User, club: Club, sent: QueryDict) -> str:
        player = _player(sent, even_if_barred=True)
        action(user, club, player)
        return str(done) % {"name": isolated(player)}

    return press


def _player(sent: QueryDict, even_if_barred: bool) -> User:
    name = sent.get("player", "").strip()
    if not name:
        raise Unreadable(_("Type a player’s name."))
    return friends.find_account(name, even_if_barred)


BUTTONS: dict[str, Button] = {
    "join": _join,
    "withdraw": _withdraw,
    "leave": _leave,
    "close": _close,
    "invite": _invite,
    "replace_link": _replace_link,
    "announce": _announce,
    "remove_announcement": _remove_announcement,
    "approve": _on_a_player(joining.approve, gettext_lazy("%(name)s is now a member.")),
    "decline": _on_a_player(joining.decline, gettext_lazy("You have declined %(name)s.")),
    "decline_and_bar": _on_a_player(
        partial(joining.decline, bar=True), gettext_lazy("%(name)s is barred from the club.")
    ),
    "uninvite": _on_a_player(
        partial(joining.forget, kind=Outsider.Kind.INVITED),
        gettext_lazy("%(name)s is no longer invited."),
    ),
    "remove": _on_a_player(roles.remove, gettext_lazy("%(name)s has been removed.")),
    "bar": _on_a_player(
        partial(roles.remove, bar=True), gettext_lazy("%(name)s is barred from the club.")
    ),
    "unbar": _on_a_player(
        partial(joining.forget, kind=Outsider.Kind.BARRED),
        gettext_lazy("%(name)s is no longer barred."),
    ),
    "make_owner": _on_a_player(
        partial(roles.appoint, role=Role.OWNER), gettext_lazy("%(name)s is now an owner.")
    ),
    "make_organiser": _on_a_player(
        partial(roles.appoint, role=Role.ORGANISER), gettext_lazy("%(name)s is now an organiser.")
    ),
    "make_member": _on_a_player(
        partial(roles.appoint, role=Role.MEMBER),
        gettext_lazy("%(name)s is now an ordinary member."),
    ),
}
