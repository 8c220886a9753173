"""The last thing that was done to a table's people, kept so that whoever comes back reads it."""

from enum import StrEnum, auto

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.languages import isolated
from accounts.models import User
from games.allfours.models import Table


class News(StrEnum):
    SEAT_FREED = auto()
    SEAT_LOST = auto()
    NEW_HOST = auto()
    NOW_RATED = auto()
    OPTIONS_CHANGED = auto()
    CLOSED_BY_HOST = auto()
    CONCEDED = auto()
    WENT_ON = auto()


# Each told to the one whom it is about, and to the others.
_SENTENCES = {
    News.SEAT_FREED: (
        gettext_noop("The host freed your seat."),
        gettext_noop("%(name)s’s seat was freed."),
    ),
    News.SEAT_LOST: (gettext_noop("You were away, so your seat was freed."), ""),
    News.NEW_HOST: (
        gettext_noop("The host was away, so you are the host now."),
        gettext_noop("The host was away, so %(name)s is the host now."),
    ),
    News.NOW_RATED: (
        gettext_noop("The table is ranked now, so the others must sit again."),
        gettext_noop("The host made this table ranked. Sit again if you agree."),
    ),
    News.OPTIONS_CHANGED: (
        gettext_noop("The options are saved."),
        gettext_noop("The host changed the options."),
    ),
    News.WENT_ON: (
        gettext_noop("The seats of those who had gone are free."),
        gettext_noop("%(name)s freed the seats of those who had gone."),
    ),
    News.CLOSED_BY_HOST: (gettext_noop("You closed it."), gettext_noop("The host closed it.")),
    News.CONCEDED: (
        gettext_noop("You gave the game up. It is kept under Your games."),
        gettext_noop("Its game was given up."),
    ),
}


def post(table: Table, news: News, about: int | None) -> None:
    """Call it while `changing` the table."""
    table.news = {"what": news.value, "user": about}


def told_to(viewer: User | None, table: Table) -> str:
    if not table.news:
        return ""
    own, others = _SENTENCES[News(table.news["what"])]
    if viewer and viewer.pk == table.news["user"]:
        return _(own)
    about = others and User.objects.filter(pk=table.news["user"]).first()
    return _(others) % {"name": isolated(about.display_name)} if about else ""


def is_of_closing(table: Table) -> bool:
    return table.news.get("what") in (News.CLOSED_BY_HOST, News.CONCEDED)
