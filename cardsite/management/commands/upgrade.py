from typing import Any

from django.core.management import BaseCommand

from cardsite.backends import locks
from cardsite.ops import upgrades


class Command(BaseCommand):
    help = "Migrate as `serve` does: refuse a newer database, and copy a SQLite one first."

    def handle(self, *args: Any, **options: Any) -> None:
        with locks.setting_up():
            upgrades.migrate(self.stdout.write)
