"""The site's name, contact and banner. Every page shows them, so they come from the cache."""

from typing import NamedTuple

from django.core.cache import cache
from django.db import DatabaseError, transaction

from accounts.models import SiteDetails

_KEY = "site-details"
_ROW = 1
# Saving writes through, so this matters only after a change made outside the site.
_KEPT_SECONDS = 600


class Details(NamedTuple):
    name: str
    contact: str
    announcement: str
    is_open: bool


def current() -> Details:
    details: Details | None = cache.get(_KEY)
    if details is None:
        try:
            details = _summary(stored())
        except DatabaseError:  # The page that reports this needs a name too.
            return _summary(SiteDetails())
        # Not `set`: a save may have put something newer there since the row was read.
        cache.add(_KEY, details, _KEPT_SECONDS)
    return details


def stored() -> SiteDetails:
    return SiteDetails.objects.filter(pk=_ROW).first() or SiteDetails(pk=_ROW)


def save(details: SiteDetails) -> None:
    details.pk = _ROW
    details.save()
    transaction.on_commit(lambda: remember(details))


def remember(details: SiteDetails) -> None:
    cache.set(_KEY, _summary(details), _KEPT_SECONDS)


def _summary(row: SiteDetails) -> Details:
    return Details(row.name, row.contact, row.announcement, row.is_open)
