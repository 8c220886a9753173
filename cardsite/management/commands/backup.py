from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from cardsite import copies


class Command(BaseCommand):
    help = "Copy a SQLite site's database into one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a new file, or a folder for a dated one")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        source = copies.live_file()
        if not (source.is_file() and source.stat().st_size):
            raise CommandError(f"There is no site at {source}. Check CARDSITE_DATA.")
        if path.is_dir():
            path /= f"cardsite-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
        if path.exists():
            raise CommandError(f"{path} exists already. Name a new file, or a folder.")
        copies.copy(source, path)
        self.stdout.write(f"Backed up to {path}")
