from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AllFoursConfig(AppConfig):
    name = "games.allfours"
    verbose_name = _("All Fours")
