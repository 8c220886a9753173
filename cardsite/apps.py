from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class CardsiteConfig(AppConfig):
    name = "cardsite"

    def ready(self) -> None:
        from cardsite import moderators, wiring

        wiring.connect()
        post_migrate.connect(moderators.create_group, apps.get_app_config("accounts"))
