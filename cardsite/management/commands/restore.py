from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.backends import SessionStore
from cardsite.backends import locks
from cardsite.ops import copies


class Command(BaseCommand):
    help = "Put a backup in place of a stopped SQLite site's database, and keep the old one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        live = copies.live_file()
        copies.missing_migrations(path)
        if live.exists() and path.samefile(live):
            raise CommandError(f"{path} is the site's own database. Name a backup.")
        with locks.no_server("The site is running. Stop it, restore, and start it again."):
            connection.close()
            ready = live.with_name(f"{live.name}.restoring")
            copies.copy(path, ready)
            kept = live.with_name(f"replaced-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3")
            # Moved and not copied: it may be too damaged to read. Its log must go with it.
            for ending in ("", "-wal", "-shm"):
                if (part := Path(f"{live}{ending}")).exists():
                    part.rename(f"{kept}{ending}")
            ready.rename(live)
            call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored {path}")
        if kept.exists():
            self.stdout.write(f"The database that it replaced is now {kept}")
        if not _has_its_own_key():
            self.stdout.write(
                "This backup is from a site with another secret key. Before you start, put that "
                f"site's secret_key file in {settings.DATA_FOLDER}, or set its "
                "CARDSITE_SECRET_KEY. Otherwise all are logged out, and guests lose their games."
            )


def _has_its_own_key() -> bool:
    """Whether the newest session was signed with the key that is here."""
    if (
        newest := Session.objects.filter(expire_date__gt=timezone.now())
        .order_by("expire_date")
        .last()
    ):
        try:
            signing.Signer(salt=SessionStore().key_salt).unsign(newest.session_data)
        except signing.BadSignature:
            return False
    return True
