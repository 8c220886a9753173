from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User

admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ["username", "is_active", "is_staff", "is_guest", "date_joined", "last_login"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["username"]
    ordering = ["is_guest", "-date_joined"]
    actions = ["deactivate", "reactivate"]
    fieldsets = [
        (None, {"fields": ["username", "password", "is_active", "date_joined", "last_login"]}),
        (_("Permissions"), {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        fields = ["date_joined", "last_login"]
        if obj and obj.is_guest:
            fields.append("username")
        if not request.user.is_superuser:
            fields += ["is_staff", "is_superuser", "groups", "user_permissions"]
        return fields

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Whoever could set an administrator's password would be one.
        outranked = bool(obj and obj.is_staff and not request.user.is_superuser)
        return super().has_change_permission(request, obj) and not outranked

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deactivate instead: other people's games refer to this user."""
        return False

    @admin.action(description=_("Deactivate selected users"), permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if users.filter(pk=request.user.pk or 0).exists():
            self.message_user(request, gettext("You cannot deactivate yourself."), messages.WARNING)
        self._set_active(request, users.exclude(pk=request.user.pk or 0), False)

    @admin.action(description=_("Reactivate selected users"), permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, True)

    def _set_active(self, request: HttpRequest, users: QuerySet[User], active: bool) -> None:
        changed = [
            user
            for user in users.exclude(is_active=active)
            if self.has_change_permission(request, user)
        ]
        for user in changed:
            user.is_active = active
            user.save(update_fields=["is_active"])
            self.log_change(request, user, "Reactivated." if active else "Deactivated.")
        told = ngettext("%(count)s user changed.", "%(count)s users changed.", len(changed))
        self.message_user(request, told % {"count": len(changed)})
