"""Brings a site's database up to this release, and leaves a way back."""

from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from cardsite.ops import copies


def migrate(say: Callable[[str], None]) -> None:
    """Call it while `locks.setting_up`."""
    loader = MigrationLoader(connection)
    applied, known = set(loader.applied_migrations), set(loader.disk_migrations)
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    if unknown := applied - known:
        raise CommandError(
            f"This database is from a newer release of Cardsite: it has the migration "
            f"{'.'.join(max(unknown))}, which this one lacks. Nothing was changed. "
            "Install that release again, or restore a backup from before it."
        )
    if not (applied and known - applied and connection.vendor == "sqlite"):
        call_command("migrate", interactive=False, verbosity=0)
        return
    # A start that fails again writes over its own copy, and never over one from further back.
    ending = f"-to-{len(known)}.sqlite3"
    kept = copies.live_file().with_name(f"before-upgrade-{len(applied)}{ending}")
    _copy_to(kept)
    say(f"Upgrading the database. A copy of it as it was is in {kept}")
    call_command("migrate", interactive=False, verbosity=0)
    for earlier in kept.parent.glob("before-upgrade-*-to-*.sqlite3"):
        if not earlier.name.endswith(ending):
            earlier.unlink()


def _copy_to(kept: Path) -> None:
    try:
        copies.copy(copies.live_file(), kept)
    except CommandError as error:
        raise CommandError(
            f"The database must be copied before it is upgraded, so nothing was changed. {error}"
        ) from error
