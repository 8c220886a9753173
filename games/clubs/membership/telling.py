"""Notices about a club, for whichever page a player has open."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import notices, presence
from accounts.hooks import Notice
from accounts.languages import isolated
from accounts.models import User
from games.clubs.models import Club, Role


def tell(
    user_ids: Iterable[int],
    club: Club,
    sentence: str,
    about: User | None = None,
    page: str = "clubs:club",
) -> None:
    """`sentence` is marked with `gettext_noop`, and may hold `%(club)s` and `%(name)s`."""

    def write() -> Notice:
        text = _(sentence) % {"club": isolated(club), "name": isolated(about or "")}
        return Notice(text=text, label=_("View"), url=reverse(page, args=[club.public_id]))

    for user_id in user_ids:
        notices.send(user_id, write)


def organisers_of(club: Club) -> list[int]:
    return list(club.members.exclude(role=Role.MEMBER).values_list("user", flat=True))


def members_online(club: Club) -> set[int]:
    return presence.among(club.members.values_list("user", flat=True))
