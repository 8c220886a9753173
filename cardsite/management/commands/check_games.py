from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from cardsite.wiring import REFEREES
from games import audit
from games.models import Game


class Command(BaseCommand):
    help = "Play every game's log again, and compare with its snapshot. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="rebuild snapshots from logs")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        checked = faulty = 0
        for pk, kind, public_id in list(Game.objects.values_list("pk", "kind", "public_id")):
            checked += 1
            if fault := audit.check(REFEREES[kind], pk, repair):
                faulty += not fault.is_repaired
                self.stdout.write(f"{kind} {public_id}: {fault}")
        if faulty:
            raise CommandError(f"{faulty:,} of {checked:,} games are at fault.")
        self.stdout.write(f"All {checked:,} games agree with their logs.")
