"""Counts what each visitor does against the rates in `cardsite.limits`."""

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
    cache.add(key, 0, timeout=2 * seconds)
    if cache.incr(key) > most:
        wait = seconds - elapsed
        raise TooFast(
            ngettext(
                "That is too many in a short time. Try again in %(wait)s second.",
                "That is too many in a short time. Try again in %(wait)s seconds.",
                wait,
            )
            % {"wait": wait}
        )
