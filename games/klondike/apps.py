from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class KlondikeConfig(AppConfig):
    name = "games.klondike"
    verbose_name = _("Klondike")
