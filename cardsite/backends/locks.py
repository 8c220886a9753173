"""Keeps server processes, and the commands that replace a site's data, out of each other's way.

The system lets go of a file's lock when its process ends, however that happens.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from time import monotonic, sleep

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

_CANNOT_WRITE = {errno.EACCES, errno.EDQUOT, errno.EFBIG, errno.ENOSPC, errno.EPERM, errno.EROFS}


@contextmanager
def no_server(why_not: str) -> Iterator[None]:
    """No server is using the data folder, and none starts until this ends."""
    with setting_up():
        require_no_server(why_not, patience=0)
        yield


def require_no_server(why_not: str, patience: float) -> None:
    """Call it while `setting_up`. `patience` gives one that is stopping time to do so."""
    give_up_at = monotonic() + patience
    while _is_served():
        if monotonic() >= give_up_at:
            raise CommandError(why_not)
        sleep(0.1)


def serving() -> FileLock:
    """Taken while `setting_up`, and held for as long as this process serves."""
    return FileLock(settings.DATA_FOLDER / f"serving-{os.getpid()}.lock", timeout=0)


@contextmanager
def setting_up() -> Iterator[None]:
    """Of servers that start together, on one machine or several, one migrates at a time."""
    with _explaining_the_folder(), FileLock(settings.DATA_FOLDER / "setting-up.lock"):
        _ask_postgresql("SELECT pg_advisory_lock(hashtext('setting up'))")
        try:
            yield
        finally:
            _ask_postgresql("SELECT pg_advisory_unlock_all()")


@contextmanager
def _explaining_the_folder() -> Iterator[None]:
    try:
        with TemporaryFile(dir=settings.DATA_FOLDER) as trial:
            trial.write(b"room")
        yield
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        raise CommandError(
            f"Cannot write in the data folder {settings.DATA_FOLDER}: {error.strerror}. "
            "Put that right, or set CARDSITE_DATA to another."
        ) from error


def _is_served() -> bool:
    for path in settings.DATA_FOLDER.glob("serving-*.lock"):
        try:
            with FileLock(path, timeout=0), suppress(OSError):
                path.unlink()
        except Timeout:
            return True
    return False


def _ask_postgresql(sql: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(sql)
