import os
import sqlite3
from functools import cached_property
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base
from django.db.utils import DatabaseErrorWrapper

from games import outages

_CANNOT_STORE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class _NotingFailedWrites(DatabaseErrorWrapper):
    wrapper: "DatabaseWrapper"

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if error is None:
            return
        # The low byte is the kind of error, and the rest its detail.
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _CANNOT_STORE:
            self.wrapper.has_failed = True
            outages.note_failed_write(str(error))
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite opens a file that it cannot write as read-only, silently and for good."""

    has_failed = False

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _NotingFailedWrites(self)

    def get_new_connection(self, conn_params: Any) -> Any:
        path = Path(self.settings_dict["NAME"])
        files = [path.parent, path, Path(f"{path}-wal"), Path(f"{path}-shm")]
        self.has_failed = False
        if any(file.exists() and not os.access(file, os.W_OK) for file in files):
            self.close_at = 0  # It serves one request.
        return super().get_new_connection(conn_params)

    def is_usable(self) -> bool:
        return not self.has_failed
