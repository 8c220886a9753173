from typing import Any

from django.core.management.base import BaseCommand

from games.leaderboard.counting import standings
from games.leaderboard.models import Rating, Standing


class Command(BaseCommand):
    help = "Count every rating and standing again from the results. Games go on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        standings.rebuild()
        ratings, rows = Rating.objects.count(), Standing.objects.count()
        self.stdout.write(f"Rebuilt {ratings:,} ratings and {rows:,} standings.")
