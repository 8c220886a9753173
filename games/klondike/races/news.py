"""Tells a race's open pages, and people elsewhere on the site, that it has changed."""

from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import notices
from accounts.hooks import Notice
from accounts.languages import isolated
from accounts.models import User
from games import live
from games.klondike.models import Race
from games.klondike.play.lanes import group_of


def changed(race: Race, **changes: object) -> None:
    """Store these changes, if any. Each page then fetches its own view of the race."""
    Race.objects.filter(pk=race.pk).update(stamp=F("stamp") + 1, **changes)
    for name, value in changes.items():
        setattr(race, name, value)
    transaction.on_commit(partial(live.publish, group_of(race.public_id), {"type": "race.changed"}))


def tell(user_id: int, race: Race, sentence: str, about: User | None = None) -> None:
    def write() -> Notice:
        text = _(sentence) % {"name": isolated(about.display_name if about else "")}
        return Notice(text=text, label=_("Go to the race"), url=race.get_absolute_url())

    notices.send(user_id, write)
