import re
import secrets
import unicodedata
from functools import partial, reduce
from operator import or_
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import connection, models, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import hooks

MAX_NAME_LENGTH = 30
NAME_TAKEN = _("A user with that username already exists.")

# No name that anyone chooses has a space.
BEING_DELETED = "Deleted player "
_LOG_KEEPER = "Deleted staff "
_LISTING = frozenset({"username", "is_active", "is_listed"})
# Arabic's vowel marks, and the direction marks that come with a name copied from a page.
_MARKS = re.compile("[\u064b-\u0652\u0670\u061c\u200e\u200f\u2066-\u2069]")

TATWEEL = "\u0640"
"""Only stretches an Arabic word. It counts as a letter, so an older username may have it."""


def unmarked(typed: str) -> str:
    """Without the marks that a writer may add or leave out, and that no username has."""
    return _MARKS.sub("", typed)


def name_key(name: str) -> str:
    """The same for every way of writing a name. SQLite's own `LOWER` knows only ASCII."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def search_key(text: str) -> str:
    """Like `name_key`, but blind to vowel marks and tatweel. Fold both sides of a search so."""
    return unmarked(name_key(text)).replace(TATWEEL, "")


def name_unless_deleted(name: str | None) -> str:
    """For a username read without its row. Empty from the moment that a deletion begins."""
    return "" if name is None or name.startswith(BEING_DELETED) else name


class NameKeyField(models.CharField[str, str]):
    """Fills itself from `username`, in `bulk_create` too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = model_instance.name_key = name_key(model_instance.username)
        return key


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> QuerySet["User"]:
        name = unmarked(name)
        # PostgreSQL raises an error at a NUL, and any database at a lone surrogate.
        if not name.isprintable():
            return self.none()
        exactly = self.filter(name_key=name_key(name))
        if TATWEEL in name and not exactly.exists():
            return self.filter(name_key=search_key(name))
        return exactly

    def holder_of(self, name: str) -> "User | None":
        """A renamed player keeps hold of the old name: to log in by, and in case of an undo."""
        name = unmarked(name)
        if not name or not name.isprintable():
            return None
        renamed = self.filter(sanctions__old_name_key=name_key(name), sanctions__ended_at=None)
        return self.named(name).first() or renamed.first()

    def name_begins(self, start: str, field: str = "name_key") -> Q:
        """A condition that the index on names can answer."""
        keys = {name_key(unmarked(start)), search_key(start)}
        if connection.vendor == "sqlite":  # Its LIKE ignores case, and so this index.
            return reduce(or_, (Q((f"{field}__range", (k, k + "\U0010ffff"))) for k in keys))
        return reduce(or_, (Q((f"{field}__startswith", key)) for key in keys))

    def require_free(self, name: str, owner: "User | None" = None) -> None:
        """What every new name is held to, even one that an owner gives."""
        if not name[:1].isalnum() or any("FILLER" in unicodedata.name(each, "") for each in name):
            raise ValidationError(
                _("Begin with a letter or a digit, and use no invisible letters.")
            )
        if (holder := self.holder_of(name)) and holder != owner:
            raise ValidationError(NAME_TAKEN)

    def log_keepers(self) -> QuerySet["User"]:
        """Rows that are nobody, and only hold the log entries of staff who have been deleted."""
        return self.filter(is_guest=True, is_active=False, username__startswith=_LOG_KEEPER)

    def create_log_keeper(self, former: "User") -> "User":
        # As a guest it is counted as no account, and no account's name can have a space.
        name = f"{_LOG_KEEPER}{former.pk}"
        return self.create_user(name, is_guest=True, is_active=False, is_listed=False)

    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> "User":
        self.require_free(User.normalize_username(username))
        return super().create_superuser(username, *args, **kwargs)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """An account, or a guest: a row with no password, known only to one browser's session."""

    username = models.CharField(
        _("username"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        error_messages={"unique": NAME_TAKEN},
    )
    # Folding can make one letter three.
    name_key = NameKeyField(max_length=3 * MAX_NAME_LENGTH, unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_listed = models.BooleanField(_("in the standings"), default=True, editable=False)
    preferences = models.JSONField(default=dict, blank=True, editable=False)
    # Blank leaves it to the browser. No `choices`, so that a new language needs no migration.
    language = models.CharField(max_length=15, blank=True, default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    # An address is optional, so `createsuperuser` need not ask for one.
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=["last_login"], name="guests_by_visit", condition=Q(is_guest=True)),
            # One for each filter in the admin site.
            models.Index(fields=["id"], name="user_guests", condition=Q(is_guest=True)),
            models.Index(fields=["id"], name="user_accounts", condition=Q(is_guest=False)),
            models.Index(fields=["id"], name="user_staff", condition=Q(is_staff=True)),
            models.Index(fields=["id"], name="user_barred", condition=Q(is_active=False)),
            models.Index(fields=["id"], name="user_unlisted", condition=Q(is_listed=False)),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        new_password = getattr(self, "_password", None) is not None and not self._state.adding
        saved = kwargs.get("update_fields") or _LISTING
        relisted = not self._state.adding and not _LISTING.isdisjoint(saved)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*saved, "name_key"]
        super().save(*args, **kwargs)
        for callback in hooks.listing_changed if relisted else ():
            callback(self.pk)
        if new_password or not self.is_active:
            self.recheck_access()

    def clean(self) -> None:
        super().clean()
        if self.username and self._state.adding:
            User.objects.require_free(self.username)
        elif User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(NAME_TAKEN)

    @classmethod
    def create_guest(cls) -> "User":
        # No account can take this name: a colon is not allowed at sign-up.
        name = f"guest:{secrets.token_hex(8)}"
        guest = cls(username=name, is_guest=True, last_login=timezone.now())
        guest.set_unusable_password()
        guest.save()
        return guest

    @property
    def display_name(self) -> str:
        if self.is_being_deleted:
            return gettext("Someone")
        return gettext("Guest") if self.is_guest else self.username

    @property
    def is_being_deleted(self) -> bool:
        return self.username.startswith(BEING_DELETED)

    def has_power_over(self, other: "User") -> bool:
        """Only an owner acts on staff, and nobody on themselves."""
        return self.pk != other.pk and (self.is_superuser or not other.is_on_the_staff)

    @property
    def is_on_the_staff(self) -> bool:
        return self.is_staff or self.is_superuser

    def recheck_access(self) -> None:
        """Make whatever this user has open prove again who it is."""
        for callback in hooks.access_changed:
            transaction.on_commit(partial(callback, self.pk))
