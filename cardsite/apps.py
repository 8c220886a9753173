from django.apps import AppConfig, apps
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.db.models.signals import post_migrate

UNUSED_STATIC_FILES = ["htmx-2*", "htmax-*", "htmx-4.js", "hx-*", "*.md", "*.txt"]


class CardsiteConfig(AppConfig):
    name = "cardsite"
    default = True

    def ready(self) -> None:
        from cardsite import wiring
        from cardsite.staff import moderators

        wiring.connect()
        post_migrate.connect(moderators.create_group, apps.get_app_config("accounts"))


class UsedStaticFilesConfig(StaticFilesConfig):
    """Leaves out what no page loads. Some of it imports files that are not there to hash."""

    ignore_patterns = [*StaticFilesConfig.ignore_patterns, *UNUSED_STATIC_FILES]
