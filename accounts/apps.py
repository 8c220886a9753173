from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from accounts import current_player, lockout

        user_logged_in.connect(current_player.on_login)
        user_logged_out.connect(current_player.on_logout)
        password_reset.connect(lockout.on_password_reset)
