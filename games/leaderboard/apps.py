from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class LeaderboardConfig(AppConfig):
    name = "games.leaderboard"
    verbose_name = _("Leaderboard")

    def ready(self) -> None:
        from games.leaderboard.counting.upgrades import recount_if_due

        post_migrate.connect(recount_if_due, self)
