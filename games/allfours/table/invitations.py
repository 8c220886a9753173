"""Asking a friend to a table."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import friends, notices, throttle
from accounts.hooks import Notice
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed
from games import live, store
from games.allfours.models import Invitation, Table
from games.allfours.table import admission


def invite(player: User, table: Table, friend: User) -> None:
    if table.place_of(player.pk) is None or table.closed_at:
        raise NotAllowed(_("Take a seat before you invite anyone."))
    if table.reserved:
        raise NotAllowed(_("The seats at this table are reserved."))
    if not friends.are_friends(player, friend):
        raise NotAllowed(_("Only friends can be invited by name. Send the link instead."))
    admission.require(table, friend.pk)
    throttle.spend("invite", player.pk)
    with store.writing():
        Invitation.objects.update_or_create(table=table, friend=friend, defaults={"sender": player})

    def write() -> Notice:
        text = _("%(name)s invites you to play All Fours.") % {"name": isolated(player)}
        return Notice(text=text, label=_("Join"), url=table.get_absolute_url())

    live.notify(friend.pk, notices.in_every_language(write))


def waiting_for(friend: User) -> QuerySet[Invitation]:
    """Invitations to tables that have not started, and where the friend has not yet sat."""
    open_ones = Invitation.objects.filter(friend=friend, table__game=None, table__closed_at=None)
    untaken = open_ones.exclude(table__chairs__user=friend)
    return untaken.exclude(sender__in=friends.unheard_by(friend)).select_related("table", "sender")
