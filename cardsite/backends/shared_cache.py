"""A cache in Redis that a process can do without for a while.

It holds rate counts, presence and the solver's answers. None of those is worth refusing a
move for, so while Redis is away each process keeps its own.
"""

import logging
from time import monotonic
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

# A move waits for its rate count, so the cache is given up on sooner than the channel layer.
_MOST_SECONDS = 1
_SECONDS_BETWEEN_TRIES = 3

logger = logging.getLogger(__name__)


def _from_either(method: str) -> Any:
    def call(cache: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if monotonic() >= SharedCache.try_again_at:
            try:
                return getattr(cache.shared, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer, so this process caches alone: %s", error)
                SharedCache.try_again_at = monotonic() + _SECONDS_BETWEEN_TRIES
        return getattr(cache.own, method)(*args, **kwargs)

    return call


class SharedCache(BaseCache):
    try_again_at = 0.0
    """On the class, since Django makes a cache for each thread."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        seconds = min(_MOST_SECONDS, settings.REDIS_TIMEOUT)
        patience = {"socket_connect_timeout": seconds, "socket_timeout": seconds}
        self.shared = RedisCache(url, params | {"OPTIONS": patience})
        self.own = LocMemCache(self.key_prefix, params)

    add = _from_either("add")
    clear = _from_either("clear")
    delete = _from_either("delete")
    get = _from_either("get")
    get_many = _from_either("get_many")
    has_key = _from_either("has_key")
    incr = _from_either("incr")
    set = _from_either("set")
    set_many = _from_either("set_many")
    touch = _from_either("touch")
