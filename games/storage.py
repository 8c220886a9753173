"""Whether the database can store a move just now, and if not, why."""

import errno
import os
import secrets
from pathlib import Path
from tempfile import TemporaryFile

from django.contrib.sessions.models import Session
from django.db import Error, OperationalError, connection
from django.utils import timezone

from games import outages
from games.transactions import writing

# More than a move needs: on a full disk a small write may still fit where a real one does not.
_TRIAL_BYTES = 256 * 1024


def why_not_writable() -> str:
    """Empty if all is well. Then it has cost one read, and stored nothing."""
    try:
        if connection.vendor == "postgresql":
            _try_postgresql()
        else:
            _try_sqlite()
        if outages.failed_write:
            _try_a_write()
    except OSError as error:
        outages.note_failed_write(error.strerror or str(error))
    except Error:
        if not outages.failed_write:
            raise
    else:
        return ""
    return outages.failed_write


def require_recovery() -> None:
    if outages.failed_write and (reason := why_not_writable()):
        raise OperationalError(reason)


def _try_postgresql() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('transaction_read_only')")
        if cursor.fetchone() == ("on",):
            # The backend notes the refusal, and lets go of its read-only connections.
            _try_a_write()


def _try_sqlite() -> None:
    path = Path(connection.settings_dict["NAME"])
    # Never synced, so the system sets the room aside but writes nothing to the disk.
    with TemporaryFile(dir=path.parent) as trial:
        trial.write(bytes(_TRIAL_BYTES))
    # Opening it to find out would drop this process's locks on it.
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "The database file is read-only")
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")


def _try_a_write() -> None:
    """An expired session, since one that a crash leaves behind is swept away with the others."""
    filling = secrets.token_hex(_TRIAL_BYTES // 2)
    with writing():
        trial = Session.objects.create(
            session_key=filling[:40], session_data=filling, expire_date=timezone.now()
        )
    with writing():
        trial.delete()
    outages.note_stored_write()
