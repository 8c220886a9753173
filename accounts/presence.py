"""Who is on the site, and who is at a place in it, as told by their pages' heartbeats."""

from collections.abc import Iterable
from time import time

from django.core.cache import cache

SITE = "site"

# A hidden tab beats only once a minute. It is still online, but it is not at the table.
_ONLINE_SECONDS = 75
_PRESENT_SECONDS = 12
_MISSED_SECONDS = 600


def mark(user_id: int, place: str = SITE) -> None:
    cache.set(_key(SITE, user_id), True, _ONLINE_SECONDS)
    if place != SITE:
        cache.set(_key(place, user_id), True, _PRESENT_SECONDS)


def unmark(user_id: int, place: str) -> None:
    """They have closed the page. Another that they have open marks them again."""
    cache.delete(_key(place, user_id))


def among(user_ids: Iterable[int], place: str = SITE) -> set[int]:
    """Those of these users who are there."""
    ids = {_key(place, user_id): user_id for user_id in user_ids}
    return {ids[key] for key, seen in cache.get_many(ids).items() if seen is True}


def seconds_missed(user_id: int, place: str) -> float:
    """How long someone has been looked for there in vain, or 0 if they are there.

    The count begins with the first look, so neither a restart nor an empty room adds to it.
    """
    seen = cache.get_or_set(_key(place, user_id), time, _MISSED_SECONDS)
    return 0 if seen is True or seen is None else time() - seen


def _key(place: str, user_id: int) -> str:
    return f"seen:{place}:{user_id}"
