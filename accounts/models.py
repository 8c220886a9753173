import secrets
from functools import partial
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import hooks

MAX_NAME_LENGTH = 30


class User(AbstractUser):
    """An account, or a guest: a row with no password, known only to one browser's session."""

    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    preferences = models.JSONField(default=dict, blank=True, editable=False)

    # Nothing sends mail, so `createsuperuser` need not ask for an address.
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("A user with that username already exists."),
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        new_password = getattr(self, "_password", None) is not None and not self._state.adding
        super().save(*args, **kwargs)
        if new_password or not self.is_active:
            self.recheck_access()

    @classmethod
    def create_guest(cls) -> "User":
        # No account can take this name: a colon is not allowed at sign-up.
        guest = cls(username=f"guest:{secrets.token_hex(8)}", is_guest=True)
        guest.set_unusable_password()
        guest.save()
        return guest

    @property
    def display_name(self) -> str:
        return gettext("Guest") if self.is_guest else self.username

    def recheck_access(self) -> None:
        """Make whatever this user has open prove again who it is."""
        for callback in hooks.access_changed:
            transaction.on_commit(partial(callback, self.pk))


def validate_name_length(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            gettext("A name can have at most %(most)s characters.") % {"most": MAX_NAME_LENGTH}
        )
