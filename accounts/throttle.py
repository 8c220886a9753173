"""Counts what each visitor does against the rates in `cardsite.limits`."""

from contextlib import suppress
from time import time

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import ngettext

from accounts.refusals import TooFast


def spend(limit: str, who: object) -> None:
    """Count one use, or raise `TooFast`."""
    if limit not in settings.RATE_LIMITS:
        return
    most, seconds = settings.RATE_LIMITS[limit]
    window, elapsed = divmod(int(time()), seconds)
    key = f"rate:{limit}:{who}:{window}"
    if _count(key, seconds) > most:
        wait = seconds - elapsed
        raise TooFast(
            ngettext(
                "That is too many in a short time. Try again in %(wait)s second.",
                "That is too many in a short time. Try again in %(wait)s seconds.",
                wait,
            )
            % {"wait": wait}
        )


def _count(key: str, seconds: int) -> int:
    # Twice round, since another may add the key between our two steps.
    for _ in range(2):
        with suppress(ValueError):
            return cache.incr(key)
        if cache.add(key, 1, timeout=2 * seconds):
            break
    return 1
