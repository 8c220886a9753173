import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from cardsite.ops import copies


class Command(BaseCommand):
    help = "Copy a SQLite site's database into one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # Not a `Path`, which would drop the slash that marks a folder.
        parser.add_argument("path", help="a new file, or a folder/ for a dated one")

    def handle(self, *args: Any, path: str | Path, **options: Any) -> None:
        source = copies.live_file()
        if not (source.is_file() and source.stat().st_size):
            raise CommandError(f"There is no site at {source}. Check CARDSITE_DATA.")
        if str(path).endswith(("/", os.sep)):
            try:
                Path(path).mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise CommandError(f"Cannot make the folder {path}: {error.strerror}.") from error
        path = Path(path)
        if path.is_dir():
            path /= f"cardsite-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
        if path.exists():
            raise CommandError(f"{path} exists already. Name a new file, or a folder.")
        copies.copy(source, path)
        self.stdout.write(f"Backed up to {path}")
