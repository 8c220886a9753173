from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.test.utils import override_settings

from accounts.models import User
from cardsite.ops.samples.club import add_club
from cardsite.ops.samples.season import play_season
from cardsite.server import assets
from games.leaderboard.profile.profiles import SAMPLE_PREFIX


class Command(BaseCommand):
    help = "Fill a scratch site with sample players, whose games are really played by bots."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=32, help="default: %(default)s")
        parser.add_argument(
            "--rounds",
            type=int,
            default=24,
            help="games of Klondike, and of All Fours, for each player; default: %(default)s",
        )
        parser.add_argument(
            "--anyway", action="store_true", help="go ahead though the site has real players"
        )

    def handle(self, *args: Any, players: int, rounds: int, anyway: bool, **options: Any) -> None:
        if players < 4 or rounds < 1:
            raise CommandError("It takes at least 4 players and 1 round.")
        call_command("migrate", interactive=False, verbosity=0)
        real = User.objects.filter(is_guest=False, is_staff=False)
        if real.exclude(username__startswith=SAMPLE_PREFIX).exists() and not anyway:
            raise CommandError(
                "This site has real players, and samples would be ranked among them. "
                "Set CARDSITE_DATA to an empty folder, or add --anyway."
            )
        assets.collect_if_changed()  # A table draws its boards after each move.
        with override_settings(RATE_LIMITS={}):
            for number in play_season(players, rounds):
                self.stdout.write(f"Played round {number} of {rounds}.")
                self.stdout.flush()
            club = add_club()
        self.stdout.write(f"Added {players} sample players. See them at /leaderboard/.")
        self.stdout.write(f"Their club, with a cup and a league, is at {club.get_absolute_url()}.")
