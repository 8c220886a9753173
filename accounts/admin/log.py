"""All that staff have done in the admin site. Nobody can edit it there."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.acts import ActingAdmin
from accounts.models import User


@admin.register(LogEntry)
class LogAdmin(ActingAdmin[LogEntry]):
    fields = ["action_time", "user", "subject", "deed"]
    list_display = ["action_time", "user", "subject", "deed"]
    list_display_links = None
    list_select_related = ["user"]
    search_fields = ["user"]
    search_help_text = _("The whole name of a member of staff.")
    csv_columns = {
        "time": "action_time",
        "staff": "user__username",
        "kind": "content_type__model",
        "subject": "object_repr",
        "what": "change_message",
    }

    def search(self, request: HttpRequest, typed: str) -> Q:
        return Q(user=User.objects.holder_of(typed))

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        return str(entry.object_repr)

    @admin.display(description=_("what was done"))
    def deed(self, entry: LogEntry) -> str:
        return entry.get_change_message()
