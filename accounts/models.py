import secrets
from functools import partial
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import hooks

MAX_NAME_LENGTH = 30

_LISTING = frozenset({"username", "is_active", "is_listed"})


class User(AbstractUser):
    """An account, or a guest: a row with no password, known only to one browser's session."""

    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_listed = models.BooleanField(_("in the standings"), default=True, editable=False)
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
        saved = kwargs.get("update_fields") or _LISTING
        relisted = not self._state.adding and not _LISTING.isdisjoint(saved)
        super().save(*args, **kwargs)
        for callback in hooks.listing_changed if relisted else ():
            callback(self.pk)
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


class Tie(models.Model):
    """What one player is to another. A friendship is two of these, one each way."""

    class Kind(models.TextChoices):
        ASKED = "asked"
        FRIEND = "friend"
        BLOCKED = "blocked"
        MUTED = "muted"

    user = models.ForeignKey(User, models.CASCADE, related_name="ties", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="ties_from")
    kind = models.CharField(max_length=8, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "other"], name="one_tie")]

    def __str__(self) -> str:
        return f"{self.user_id} {self.kind} {self.other_id}"


class Report(models.Model):
    """A complaint for the moderators. It keeps its own copy of the chat around it."""

    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="reports_made", verbose_name=_("reporter")
    )
    accused = models.ForeignKey(
        User, models.CASCADE, related_name="reports", verbose_name=_("player")
    )
    said = models.TextField(_("what was said"))
    context = models.JSONField(default=list, help_text="Lines as [time, name, text].")
    made_at = models.DateTimeField(_("made"), default=timezone.now)
    handled_at = models.DateTimeField(_("handled"), null=True, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return f"Report {self.pk}"


def validate_name_length(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            gettext("A name can have at most %(most)s characters.") % {"most": MAX_NAME_LENGTH}
        )
