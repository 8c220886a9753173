from typing import Any

from django.core.management.base import BaseCommand

from games.clubs.models import ClubStanding
from games.clubs.play import counting


class Command(BaseCommand):
    help = "Count every club's standings again from the results."

    def handle(self, *args: Any, **options: Any) -> None:
        counting.rebuild()
        self.stdout.write(f"Rebuilt {ClubStanding.objects.count():,} standings.")
