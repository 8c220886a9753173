"""The last thing that was done to a table's people, kept so that whoever comes back reads it."""

from collections.abc import Iterable
from enum import StrEnum, auto

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.languages import isolated
from accounts.models import User
from games.allfours.models import Table


class Change(StrEnum):
    SEAT_FREED = auto()
    SEAT_LOST = auto()
    LEFT = auto()
    NEW_HOST = auto()
    NOW_RANKED = auto()
    OPTIONS_CHANGED = auto()
    CLOSED_BY_HOST = auto()
    CONCEDED = auto()
    WENT_ON = auto()
    SUBSTITUTED = auto()


# Each told to the one whom it is about, and to the others.
_SENTENCES = {
    Change.SEAT_FREED: (
        gettext_noop("The host freed your seat."),
        gettext_noop("%(name)s’s seat was freed."),
    ),
    Change.SEAT_LOST: (gettext_noop("You were away, so your seat was freed."), ""),
    Change.LEFT: ("", gettext_noop("%(name)s left the table.")),
    Change.NEW_HOST: (
        gettext_noop("The host was away, so you are the host now."),
        gettext_noop("The host was away, so %(name)s is the host now."),
    ),
    Change.NOW_RANKED: (
        gettext_noop("The table is ranked now, so the others must sit again."),
        gettext_noop("The host made this table ranked. Sit again if you agree."),
    ),
    Change.OPTIONS_CHANGED: (
        gettext_noop("The options are saved."),
        gettext_noop("The host changed the options."),
    ),
    Change.WENT_ON: (
        gettext_noop("The seats of those who had gone are free."),
        gettext_noop("%(name)s freed the seats of those who had gone."),
    ),
    Change.SUBSTITUTED: (
        gettext_noop("You have been put in as a substitute."),
        gettext_noop("%(name)s has been put in as a substitute."),
    ),
    Change.CLOSED_BY_HOST: (gettext_noop("You closed it."), gettext_noop("The host closed it.")),
    Change.CONCEDED: (
        gettext_noop("You gave the game up. It is kept under Your games."),
        gettext_noop("Its player left before the game ended."),
    ),
}


def post(table: Table, change: Change, about: int | None, unseated: Iterable[int] = ()) -> None:
    """Call it while `changing` the table."""
    table.last_change = {"what": change.value, "user": about, "unseated": list(unseated)}


def forget_on_sitting(table: Table, player: User) -> None:
    """What was said of an empty seat is out of date once it is taken."""
    last = table.last_change
    is_own = last.get("user") == player.pk != table.host_id
    if is_own or last.get("what") == Change.LEFT:
        table.last_change = {}


def told_to(viewer: User | None, table: Table) -> str:
    if not (last := table.last_change):
        return ""
    change, viewer_id = Change(last["what"]), viewer and viewer.pk
    if change is Change.NOW_RANKED and viewer_id not in _still_concerned(table):
        return ""
    own, others = _SENTENCES[change]
    if change is Change.SUBSTITUTED and viewer_id in last["unseated"]:
        others = gettext_noop("%(name)s has been put in your place as a substitute.")
    if viewer and viewer_id == last["user"]:
        return own and _(own)
    about = others and User.objects.filter(pk=last["user"]).first()
    return _(others) % {"name": isolated(about.display_name)} if about else ""


def is_of_closing(table: Table) -> bool:
    return table.last_change.get("what") in (Change.CLOSED_BY_HOST, Change.CONCEDED)


def _still_concerned(table: Table) -> list[int]:
    """Those who have yet to sit again and, while there is room for one, the host."""
    standing = [user for user in table.last_change["unseated"] if table.place_of(user) is None]
    has_room = len(table.sitters()) < len(table.seats)
    return [*standing, table.last_change["user"]] if standing and has_room else []
