"""Who is on the site, and who is at a place in it, as told by their pages' heartbeats."""

from collections.abc import Iterable
from time import time

from django.core.cache import cache

SITE = "site"

# A hidden tab beats only once a minute. It is still online, but it is not at the table.
_ONLINE_SECONDS = 75
_PRESENT_SECONDS = 12
_JUST_LEFT_SECONDS = 9
_BETWEEN_LOOKS_SECONDS = 30
_JUST_LEFT = "left"


def mark(user_id: int, place: str = SITE) -> None:
    cache.set(_key(SITE, user_id), True, _ONLINE_SECONDS)
    if place != SITE:
        cache.set(_key(place, user_id), True, _PRESENT_SECONDS)


def unmark(user_id: int, place: str) -> None:
    """They have closed the page. Another that they have open marks them again."""
    cache.set(_key(place, user_id), _JUST_LEFT, _JUST_LEFT_SECONDS)


def among(user_ids: Iterable[int], place: str = SITE, or_just_left: bool = False) -> set[int]:
    """Those of these users who are there."""
    ids = {_key(place, user_id): user_id for user_id in user_ids}
    marks = cache.get_many(ids).items()
    return {
        ids[key] for key, seen in marks if seen is True or (or_just_left and seen == _JUST_LEFT)
    }


def seconds_missed(user_id: int, place: str) -> float:
    """How long someone has been looked for there in vain, or 0 if they are there.

    The count lasts from the first look until nobody looks, so neither a restart nor an empty room
    adds to it.
    """
    since = cache.get_or_set(_key(place, user_id), time, _BETWEEN_LOOKS_SECONDS)
    if not isinstance(since, float):
        return 0
    cache.touch(_key(place, user_id), _BETWEEN_LOOKS_SECONDS)
    return time() - since


def _key(place: str, user_id: int) -> str:
    return f"seen:{place}:{user_id}"
