"""The sanctions as buttons, and the list of those that were imposed."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import sanctions
from accounts.admin.acts import Act, ActingAdmin, ReasonForm, address_of, link_to
from accounts.admin.lists import Choice
from accounts.models import MAX_NAME_LENGTH, Sanction, User

Kind = Sanction.Kind

_HOURS = [(1, _("An hour")), (24, _("A day")), (168, _("A week")), (720, _("30 days"))]


class SanctionForm(ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("The player will read this.")


class SuspendForm(SanctionForm):
    hours = forms.TypedChoiceField(
        label=pgettext_lazy("how long a sanction lasts", "For"),
        choices=_HOURS,
        coerce=int,
        initial=24,
    )


class MuteForm(SanctionForm):
    hours = forms.TypedChoiceField(
        label=pgettext_lazy("how long a sanction lasts", "For"),
        choices=[*_HOURS, (0, _("Until it is undone"))],
        coerce=int,
        initial=24,
    )


class RenameForm(SanctionForm):
    name = forms.CharField(label=_("New name"), max_length=MAX_NAME_LENGTH)
    field_order = ["name"]


def _sanction(kind: Kind, explanation: Any, form: type[ReasonForm] = SanctionForm) -> Act:
    def run(by: User, player: User, sent: dict[str, Any]) -> Sanction:
        if kind == Kind.RENAME:
            return sanctions.rename(by, player, sent["name"], sent["reason"])
        length = timedelta(hours=sent.get("hours", 0))
        return sanctions.impose(by, player, kind, sent["reason"], length)

    def is_offered(by: User, player: User) -> bool:
        # A guest has no name, voice or standing to lose.
        if not by.has_power_over(player) or (player.is_guest and kind != Kind.BAN):
            return False
        return kind == Kind.RENAME or not player.sanctions.in_force().filter(kind=kind).exists()

    is_grave = kind in sanctions.BARS
    return Act(kind.label, explanation, "accounts.add_sanction", run, is_offered, form, is_grave)


SANCTIONS = {
    "mute": _sanction(Kind.MUTE, _("They can play, but not chat or make signs."), MuteForm),
    "rename": _sanction(
        Kind.RENAME, _("They can still log in by the old name, and nobody can take it."), RenameForm
    ),
    "unlist": _sanction(Kind.UNLIST, _("They can play, but are shown on no leaderboard.")),
    "suspend": _sanction(
        Kind.SUSPEND,
        _("Meanwhile they cannot log in, and are on no leaderboard. Bots take their seats."),
        SuspendForm,
    ),
    "ban": _sanction(
        Kind.BAN,
        _("They can no longer log in, and are on no leaderboard. Bots take their seats."),
    ),
}


class KindFilter(Choice):
    title, parameter_name = _("action"), "kind"
    conditions = {kind.value: (kind.label, Q(kind=kind)) for kind in Kind}


class StateFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {
        "in-force": (_("In force"), Q(Q(until=None) | Q(until__gt=Now()), ended_at=None)),
        "undone": (_("Undone"), ~Q(undone_because="")),
    }


@admin.register(Sanction)
class SanctionAdmin(ActingAdmin[Sanction]):
    list_display = ["kind", "player", "reason", "by", "made_at", "until", "in_force"]
    list_filter = [StateFilter, KindFilter]
    list_select_related = ["user", "by"]
    search_fields = ["user"]
    search_help_text = _("A player’s whole name.")
    csv_columns = {
        "player": "user__username",
        "moderator": "by__username",
        **{name: name for name in ("kind", "reason", "made_at", "until", "old_name", "new_name")},
        "ended_at": "ended_at",
        "undone_by": "undone_by__username",
        "undone_because": "undone_because",
    }
    acts = {
        "undo": Act(
            pgettext_lazy("a sanction", "Undo"),
            _("It ends at once, and stays on the player’s record with your reason."),
            "accounts.change_sanction",
            lambda by, sanction, sent: sanctions.undo(by, sanction, sent["reason"]),
            lambda by, sanction: sanction.is_in_force and by.has_power_over(sanction.user),
        )
    }

    def search(self, request: HttpRequest, typed: str) -> Q:
        return Q(user=User.objects.holder_of(typed))

    def get_fields(self, request: HttpRequest, obj: Sanction | None = None) -> list[Any]:
        optional = ("until", "old_name", "new_name", "ended_at", "undone_by", "undone_because")
        given = [name for name in optional if getattr(obj, name)]
        return ["player", "kind", "reason", "by", "made_at", *given]

    def page_after(self, row: Sanction) -> str:
        return address_of(row.user)

    @admin.display(description=_("player"))
    def player(self, sanction: Sanction) -> str:
        return link_to(sanction.user)

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force
