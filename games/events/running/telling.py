"""Notices to an event's people, on whichever page they have open."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts import notices
from accounts.hooks import Notice
from accounts.languages import isolated
from accounts.models import User
from games.events.models import Entrant, Event


def tell(event: Event, user_ids: Iterable[int], sentence: str, about: User | None = None) -> None:
    """`sentence` is marked with `gettext_noop`, and may have `event` and the `name` it is about."""

    def write() -> Notice:
        text = _(sentence) % {"name": isolated(about), "event": isolated(event)}
        return Notice(text=text, label=_("Open"), url=event.get_absolute_url())

    for user_id in user_ids:
        notices.send(user_id, write)


def tell_entrants(event: Event, entrants: Iterable[Entrant], sentence: str) -> None:
    tell(event, [entrant.user_id for entrant in entrants if entrant.user_id], sentence)
