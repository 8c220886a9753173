"""Counts what each visitor does against the rates in `cardsite.config.limits`."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from time import time

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import ngettext

from accounts.refusals import TooFast


def spend(limit: str, who: object, cost: int = 1) -> None:
    """Count one use, or a costly one as several, or raise `TooFast`."""
    if limit not in settings.RATE_LIMITS:
        return
    most, seconds = settings.RATE_LIMITS[limit]
    window, elapsed = divmod(int(time()), seconds)
    key = f"rate:{limit}:{who}:{window}"
    if _count(key, seconds, cost) > most:
        wait = seconds - elapsed
        raise TooFast(
            ngettext(
                "That is too many in a short time. Try again in %(wait)s second.",
                "That is too many in a short time. Try again in %(wait)s seconds.",
                wait,
            )
            % {"wait": wait}
        )


def network_of(address: str | None) -> str:
    """What a limit by address counts. One IPv6 customer holds a whole /64."""
    try:
        parsed = ip_address(address or "")
    except ValueError:
        return address or ""
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed.packed, 64), strict=False))
    return str(parsed)


def _count(key: str, seconds: int, cost: int) -> int:
    # Twice round, since another may add the key between our two steps.
    for _ in range(2):
        with suppress(ValueError):
            return cache.incr(key, cost)
        if cache.add(key, cost, timeout=2 * seconds):
            break
    return cost
