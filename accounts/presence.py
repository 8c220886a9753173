"""Who is on the site, and who is at a place in it, as told by their pages' heartbeats."""

from collections.abc import Iterable

from django.core.cache import cache

SITE = "site"

# A hidden tab beats only once a minute. It is still online, but it is not at the table.
_ONLINE_SECONDS = 75
_PRESENT_SECONDS = 12


def mark(user_id: int, place: str = SITE) -> None:
    cache.set(_key(SITE, user_id), True, _ONLINE_SECONDS)
    if place != SITE:
        cache.set(_key(place, user_id), True, _PRESENT_SECONDS)


def among(user_ids: Iterable[int], place: str = SITE) -> set[int]:
    """Those of these users who are there."""
    ids = {_key(place, user_id): user_id for user_id in user_ids}
    return {ids[key] for key in cache.get_many(ids)}


def _key(place: str, user_id: int) -> str:
    return f"seen:{place}:{user_id}"
