"""The site's name, contact and banner. Every page shows them, so they come from the cache."""

import logging
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.db import transaction
from django.http import HttpResponseRedirect

from accounts.models import SiteDetails

_KEY = "site-details"
_ROW = 1
# Saving writes through, so this matters only after a change made outside the site.
_KEPT_SECONDS = 600

logger = logging.getLogger(__name__)


class Details(NamedTuple):
    name: str
    contact: str
    announcement: str
    is_open: bool

    @property
    def sends_mail(self) -> bool:
        return bool(settings.SENDS_MAIL)


def current() -> Details:
    try:
        details: Details | None = cache.get(_KEY)
        if details is None:
            details = _summary(stored())
            # Not `set`: a save may have put something newer there since the row was read.
            cache.add(_KEY, details, _KEPT_SECONDS)
    except Exception:  # The database or the cache is down. The page that says so needs a name.
        logger.exception("Could not read the site's details")
        return _summary(SiteDetails())
    return details


def redirect_to_join(then: str) -> HttpResponseRedirect:
    """To sign-up, or to log-in while registration is closed."""
    return redirect_to_login(then, "account_signup" if current().is_open else "account_login")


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
