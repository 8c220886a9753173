"""Tells an event's open pages that it has changed. Each then fetches its own view of it."""

from functools import partial

from django.db import transaction

from games import live
from games.events.models import Event


def group_of(public_id: str) -> str:
    return f"event.{public_id}"


def tell(event: Event) -> None:
    """Call this once `revision` has been raised. The news goes out after the commit."""
    news = {"type": "event.changed", "revision": event.revision}
    transaction.on_commit(partial(live.publish, group_of(event.public_id), news))
