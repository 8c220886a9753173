"""Copies of a site's SQLite file: making one, and checking one before it is used."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

PAGES_AT_A_TIME = 512


def live_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This site is on PostgreSQL. Use pg_dump and pg_restore for it.")
    return Path(settings.DATABASES["default"]["NAME"])


def copy(source: Path, target: Path) -> None:
    """Copy as of one moment, while play goes on. `target` appears whole or not at all."""
    draft = target.with_name(f"{target.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)  # It holds every hidden card.
        _write(source, draft)
        os.replace(draft, target)
    except (OSError, sqlite3.Error) as error:
        if draft.is_file():
            draft.unlink()
        raise CommandError(f"Cannot copy {source} to {target}: {error}.") from error


def _write(source: Path, draft: Path) -> None:
    """Synced a little at a time: one sync of it all would hold up the server's own."""
    with (
        draft.open("r+b") as file,
        closing(sqlite3.connect(source)) as old,
        closing(sqlite3.connect(draft)) as new,
    ):
        # Without one read that lasts throughout, every move would start the copy again.
        old.executescript("BEGIN; SELECT count(*) FROM sqlite_master;")
        new.execute("PRAGMA journal_mode=OFF")  # A draft that is cut short is of no use anyway.
        old.backup(new, pages=PAGES_AT_A_TIME, progress=lambda *_: os.fsync(file.fileno()))
        new.execute("PRAGMA journal_mode=DELETE")  # One file, with none beside it.


def missing_migrations(path: Path) -> set[tuple[str, str]]:
    """How far behind this release a file is. Raises if it is damaged, foreign or ahead."""
    if not path.is_file():
        raise CommandError(f"There is no file at {path}.")
    try:
        with closing(sqlite3.connect(path)) as database:
            [(verdict,)] = database.execute("PRAGMA quick_check(1)")
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            database.execute("SELECT 1 FROM games_game LIMIT 1")
    except sqlite3.Error as error:
        raise CommandError(f"{path} is not a Cardsite database: {error}.") from error
    if verdict != "ok":
        raise CommandError(f"{path} is damaged: {verdict}")
    known = set(MigrationLoader(None).disk_migrations)
    if applied - known:
        raise CommandError(f"{path} was made by a later release of Cardsite. Upgrade first.")
    return known - applied
