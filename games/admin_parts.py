"""What the admin site's pages of games and of tables share."""

from collections.abc import Iterable
from typing import Any, Protocol

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import User


class Sitter(Protocol):
    @property
    def user(self) -> User | None: ...

    @property
    def bot(self) -> str: ...


class ReadOnlyInline:
    """Whoever may see a page may see these rows of it."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def names_of(sitters: Iterable[Sitter]) -> str:
    return ", ".join(
        isolated(each.user.display_name) if each.user else _("bot") if each.bot else _("Someone")
        for each in sitters
    )


def spelled_out(rules: dict[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in rules.items())


def has_power_over_all(by: User, sitters: Iterable[Sitter]) -> bool:
    """A moderator cannot strike out their own loss, or touch a game of other staff."""
    return by.is_superuser or all(by.has_power_over(each.user) for each in sitters if each.user)
