from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.admin.acts import Act, ActingAdmin, ReasonForm, link_to
from accounts.admin.lists import Choice
from accounts.models import User
from games.allfours.table import reserved
from games.clubs.directory import matching
from games.clubs.models import NAME_LENGTH
from games.engine.digits import ascii_digits
from games.events.actions import entries
from games.events.display import words
from games.events.models import Event, Status
from games.events.running import rulings
from games.events.running.locking import changing
from games.events.running.telling import tell
from games.typed_text import Words


class StatusFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {status.value: (status.label, Q(status=status)) for status in Status}


class RenameForm(ReasonForm):
    name = Words(label=_("New name"), max_length=NAME_LENGTH)
    field_order = ["name"]


def _has_power(by: User, event: Event) -> bool:
    """As with tables, only the site's owner acts on what staff run."""
    return by.is_superuser or not any(each.is_on_the_staff for each in event.organisers.all())


def _rename(by: User, event: Event, sent: dict[str, Any]) -> None:
    with changing(event) as current:
        current.name = sent["name"]
        reserved.retitle(current.get_absolute_url(), current.name)


def _clear(by: User, event: Event, sent: dict[str, Any]) -> None:
    with changing(event) as current:
        current.description = ""
        current.acts.update(reason="")


def _unname_teams(by: User, event: Event, sent: dict[str, Any]) -> None:
    with changing(event) as current:
        for entry in current.entries.exclude(name=""):
            entry.name = f"#{entry.number}"
            entry.save(update_fields=["name"])
        for act in current.acts.all():
            if act.details.get("team"):
                act.details["team"] = act.entry.name if act.entry else ""
                act.save(update_fields=["details"])


def _cancel(by: User, event: Event, sent: dict[str, Any]) -> None:
    with changing(event) as current:
        rulings.cancel(current)
        sentence = gettext_noop("A moderator has cancelled %(event)s.")
        tell(current, entries.everyone_but(by, current), sentence)


@admin.register(Event)
class EventAdmin(ActingAdmin[Event]):
    list_display = ["name", "format", "state", "in_club", "made_at"]
    list_filter = [StatusFilter]
    list_select_related = ["club"]
    search_fields = ["name"]
    search_help_text = _("Part of an event’s name, its id, or an organiser’s whole name.")
    fields = [
        *("page", "description", "kind", "state", "in_club", "run_by", "size"),
        *("made_at", "starts_at", "started_at", "ended_at"),
    ]
    csv_columns = {
        "id": "public_id",
        "club": "club__public_id",
        **{name: name for name in ("name", "format", "status", "outcome", "made_at", "ended_at")},
    }
    acts = {
        "rename": Act(
            _("Rename"),
            _("The new name is shown at once."),
            "events.change_event",
            _rename,
            _has_power,
            RenameForm,
        ),
        "clear": Act(
            _("Remove the organisers’ words"),
            _("The description goes, with the reasons that they gave for their acts."),
            "events.change_event",
            _clear,
            _has_power,
        ),
        "unname": Act(
            _("Remove the teams’ names"),
            _("Each team is called by its number instead."),
            "events.change_event",
            _unname_teams,
            lambda by, event: event.is_for_teams and _has_power(by, event),
        ),
        "cancel": Act(
            _("Cancel the event"),
            _("Its tables close, and it has no winner. This cannot be undone."),
            "events.change_event",
            _cancel,
            lambda by, event: event.status != Status.OVER and _has_power(by, event),
            is_grave=True,
        ),
    }

    def search(self, request: HttpRequest, typed: str) -> Q:
        if not typed.isprintable():
            return Q(pk__in=[])
        run = Event.organisers.through.objects.filter(user=User.objects.holder_of(typed))
        return (
            matching("name_key", typed)
            | Q(public_id=ascii_digits(typed))
            | Q(pk__in=run.values("event"))
        )

    @admin.display(description=_("page"))
    def page(self, event: Event) -> str:
        return format_html('<a href="{}"><bdi>{}</bdi></a>', event.get_absolute_url(), event)

    @admin.display(description=_("format"))
    def kind(self, event: Event) -> str:
        return words.summary(event)

    @admin.display(description=_("state"))
    def state(self, event: Event) -> str:
        return words.state(event)

    @admin.display(description=_("club"))
    def in_club(self, event: Event) -> str:
        return link_to(event.club)

    @admin.display(description=_("organisers"))
    def run_by(self, event: Event) -> str:
        return format_html_join(", ", "{}", ([link_to(each)] for each in event.organisers.all()))

    @admin.display(description=_("entries"))
    def size(self, event: Event) -> int:
        return event.entries.count()
