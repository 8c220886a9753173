from typing import Any, cast

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import Q, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import deletion, mail, names, reports
from accounts.admin.acts import Act, ActingAdmin
from accounts.admin.lists import Choice
from accounts.admin.sanctions import SANCTIONS
from accounts.models import User

MOST_SHOWN = 20

_POWERS = ["is_staff", "is_superuser", "groups"]


class KindFilter(Choice):
    title, parameter_name = _("kind"), "kind"
    conditions = {
        "accounts": (_("Accounts"), Q(is_guest=False)),
        "guests": (_("Guests"), Q(is_guest=True)),
        "staff": (_("Staff"), Q(is_staff=True)),
    }


class StateFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {
        "barred": (_("Banned or suspended"), Q(is_active=False)),
        "unlisted": (_("Out of the standings"), Q(is_listed=False)),
    }


def record_of(request: HttpRequest, player: User) -> dict[str, Any]:
    """For `admin/accounts/record.html`: the latest sanctions on a player and reports of them."""
    reader = cast(User, request.user)
    about = reports.seen_by(reader).filter(accused=player).select_related("reporter")
    return {
        "subject": player,
        "has_power": reader.has_power_over(player),
        "sanctions": player.sanctions.select_related("by").order_by("-pk")[:MOST_SHOWN],
        "reports": about.order_by("-pk")[:MOST_SHOWN],
    }


@admin.register(User)
class UserAdmin(ActingAdmin[User], DjangoUserAdmin[User]):
    change_form_template = "admin/accounts/user/page.html"
    list_display = ["username", "state", "date_joined", "last_login"]
    list_filter = [KindFilter, StateFilter]
    search_fields = ["username"]
    search_help_text = _("The start of a name, or of an old name.")
    readonly_fields = ["date_joined", "last_login"]
    add_form = BaseUserCreationForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]
    filter_horizontal = []
    csv_columns = {
        "id": "id",
        "name": "username",
        **{name: f"is_{name}" for name in ("guest", "staff", "active", "listed")},
        "joined_at": "date_joined",
        "last_login": "last_login",
    }
    acts = {
        **SANCTIONS,
        "reset": Act(
            _("Reset link"),
            _("Whoever has this link can set the account’s password, so be sure who is asking."),
            "accounts.change_user",
            lambda by, user, sent: None,  # The link is signed, so there is nothing to store.
            lambda by, user: by.has_power_over(user) and not user.is_guest,
        ),
        "erase": Act(
            _("Delete"),
            _("This cannot be undone. Their games with other people stay, without their name."),
            "accounts.delete_user",
            lambda by, user, sent: deletion.delete_promptly(User.objects.get(pk=user.pk)),
            lambda by, user: not user.is_on_the_staff,
            is_grave=True,
        ),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        players = super().get_queryset(request).filter(deletion=None)
        return players.exclude(pk__in=User.objects.log_keepers())

    def order_of(self, request: HttpRequest) -> str:
        return "name_key" if request.GET.get("q", "").strip() else "-id"

    def search(self, request: HttpRequest, typed: str) -> Q:
        return names.begins_a_name(typed)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        # The name and `is_active` change only by a sanction, which has a reason and an undo.
        fieldsets: list[Any] = [(None, {"fields": ["date_joined", "last_login"]})]
        if request.user.is_superuser and not obj.is_guest:
            how = gettext("A moderator needs both staff status and the Moderators group.")
            fieldsets.append((gettext("Powers"), {"fields": _POWERS, "description": how}))
        return fieldsets

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(widget=CheckboxSelectMultiple, help_text="")

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        """An owner cannot lock themselves out."""
        return [*self.readonly_fields, *(_POWERS if obj == request.user else [])]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # The whole row, as it was read, could undo a ban that has come since.
        obj.save(update_fields=["is_staff", "is_superuser"] if change else None)

    def facts_about(self, request: HttpRequest, row: User) -> dict[str, Any]:
        may_read = self.has_change_permission(request, row)
        addresses = EmailAddress.objects.filter(user=row) if may_read else []
        facts = {"state": self.state(row), "addresses": addresses}
        return record_of(request, row) | facts | {"show_save_and_add_another": False}

    def log_act(self, request: HttpRequest, act: Act, row: User, reason: str) -> None:
        if act is self.acts["erase"]:
            row.username = gettext("Someone")
        super().log_act(request, act, row, reason)

    def after_act(self, request: HttpRequest, name: str, row: User) -> HttpResponse:
        if name == "reset":
            link = mail.reset_link(request, row)
            return self.render_act(request, self.acts[name], row, {"link": link})
        if name == "erase":
            self.message_user(request, gettext("The account has been deleted."))
            return redirect("admin:accounts_user_changelist")
        return super().after_act(request, name, row)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_user")

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Whoever could set an administrator's password would be one.
        outranked = bool(obj and obj.is_on_the_staff and not request.user.is_superuser)
        return request.user.has_perm("accounts.change_user") and not outranked

    @admin.display(description=_("state"))
    def state(self, user: User) -> str:
        marks = [
            (user.is_superuser, gettext("Owner")),
            (user.is_staff and not user.is_superuser, gettext("Staff")),
            (user.is_guest, gettext("Guest")),
            (not user.is_active, gettext("Banned or suspended")),
            (not user.is_listed, gettext("Out of the standings")),
        ]
        return ", ".join(label for applies, label in marks if applies) or gettext("Account")
