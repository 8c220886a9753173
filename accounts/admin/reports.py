from dataclasses import replace
from datetime import datetime
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import reports
from accounts.admin.acts import Act, ActingAdmin, ReasonForm, address_of, link_to
from accounts.admin.lists import Choice
from accounts.admin.sanctions import SANCTIONS
from accounts.admin.users import record_of
from accounts.models import Report, User
from accounts.models.moderation import MAX_REASON_LENGTH


class NoteForm(ReasonForm):
    reason = forms.CharField(label=_("Note"), max_length=MAX_REASON_LENGTH, required=False)


class StateFilter(Choice):
    title, parameter_name = _("state"), "state"
    default = (_("Waiting"), Q(handled_at=None))
    conditions = {"handled": (_("Handled"), Q(handled_at__isnull=False)), "all": (_("All"), Q())}


def _on_the_accused(act: Act) -> Act:
    """A sanction imposed from a report also takes the report out of the queue."""

    def run(by: User, report: Report, sent: dict[str, Any]) -> None:
        act.run(by, report.accused, sent)
        reports.mark_handled(by, report)

    def is_offered(by: User, report: Report) -> bool:
        accused = report.accused
        return not report.handled_at and accused is not None and act.is_offered(by, accused)

    return replace(act, run=run, is_offered=is_offered)


@admin.register(Report)
class ReportAdmin(ActingAdmin[Report]):
    change_form_template = "admin/accounts/report/page.html"
    list_display = ["excerpt", "kind", "player", "reporter", "made_at", "handled_by"]
    list_filter = [StateFilter]
    list_select_related = ["accused", "reporter", "handled_by", "about_type"]
    search_fields = ["accused"]
    search_help_text = _("The whole name of the player who was reported.")
    fields = ["player", "reporter", "made_at", "handled_at", "handled_by"]
    csv_columns = {
        "id": "id",
        "player": "accused__username",
        "said": "said",
        "reporter": "reporter__username",
        "made_at": "made_at",
        "handled_at": "handled_at",
        "handled_by": "handled_by__username",
        "about": "about_type__model",
        "reason": "reason",
    }
    acts = {
        "dismiss": Act(
            _("Dismiss"),
            _("The report leaves the queue, and nothing is done to the player."),
            "accounts.change_report",
            lambda by, report, sent: reports.mark_handled(by, report),
            lambda by, report: not report.handled_at,
            NoteForm,
        ),
        "reopen": Act(
            _("Reopen"),
            _("The report goes back into the queue."),
            "accounts.change_report",
            lambda by, report, sent: reports.reopen(report),
            lambda by, report: bool(report.handled_at),
            NoteForm,
        ),
        **{name: _on_the_accused(act) for name, act in SANCTIONS.items() if name != "unlist"},
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.seen_by(cast(User, request.user))

    def order_of(self, request: HttpRequest) -> str:
        """Whoever has waited longest comes first."""
        return "-id" if request.GET.get("state") else "id"

    def search(self, request: HttpRequest, typed: str) -> Q:
        return Q(accused=User.objects.holder_of(typed), accused__isnull=False)

    def facts_about(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        chat = [(datetime.fromisoformat(time), name, text) for time, name, text in row.context]
        facts: dict[str, Any] = {"chat": chat}
        if row.about and self.admin_site.is_registered(type(row.about)):
            facts["about_in_admin"] = address_of(row.about)
        return facts | (record_of(request, row.accused) if row.accused else {})

    def page_after(self, row: Report) -> str:
        return reverse("admin:accounts_report_changelist")

    @admin.display(description=_("what was said"))
    def excerpt(self, report: Report) -> str:
        return Truncator(report.said).chars(80)

    @admin.display(description=_("where"))
    def kind(self, report: Report) -> str:
        return capfirst(report.about_type.name) if report.about_type else gettext("Chat")

    @admin.display(description=_("player"))
    def player(self, report: Report) -> str:
        return link_to(report.accused)
