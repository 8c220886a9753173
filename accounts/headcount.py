"""Counts who has used the site in the last few minutes. The cache cannot list its keys."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from time import time

from django.core.cache import cache

MINUTES = 5

_KEPT_SECONDS = (MINUTES + 1) * 60


def note(user_id: int) -> None:
    _move_to(user_id, _this_minute())


def total(also: Iterable[int] = ()) -> int:
    """`also` are known to be here, though they may have asked for no page."""
    minutes = range(_this_minute() - MINUTES + 1, _this_minute() + 1)
    counted: int = sum(cache.get_many(map(_minute_key, minutes)).values())
    keys = {_user_key(user_id) for user_id in also}
    return counted + len(keys) - sum(last in minutes for last in cache.get_many(keys).values())


@lru_cache(maxsize=10_000)  # So that a player's other requests in that minute cost nothing.
def _move_to(user_id: int, minute: int) -> None:
    """Each player is counted under the last minute in which they were seen."""
    before = cache.get(_user_key(user_id))
    if before == minute:
        return
    cache.set(_user_key(user_id), minute, _KEPT_SECONDS)
    cache.add(_minute_key(minute), 0, _KEPT_SECONDS)
    with suppress(ValueError):  # A count that has expired.
        cache.incr(_minute_key(minute))
        if before is not None:
            cache.decr(_minute_key(before))


def _this_minute() -> int:
    return int(time()) // 60


def _user_key(user_id: int) -> str:
    return f"headcount:user:{user_id}"


def _minute_key(minute: int) -> str:
    return f"headcount:minute:{minute}"
