"""What `/healthz` and the admin site's first page say is wrong."""

import logging

from django.db import Error
from django.utils.translation import gettext as _

from games import live, storage

logger = logging.getLogger(__name__)


def trouble() -> str:
    """A sentence, or nothing if all is well."""
    try:
        if reason := storage.why_not_writable():
            return _("Nothing can be saved: %(reason)s.") % {"reason": reason}
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return _("The database does not answer.")
    return "" if live.is_answering() else _("The channel layer does not answer.")
