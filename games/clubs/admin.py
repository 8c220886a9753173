from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.admin.acts import Act, ActingAdmin, ReasonForm, address_of, link_to
from accounts.admin.lists import Choice
from accounts.models import User
from games.clubs.directory import matching
from games.clubs.membership import founding
from games.clubs.models import NAME_LENGTH, Announcement, Club, Member, Role
from games.engine.digits import ascii_digits
from games.typed_text import Words


class StateFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {
        "open": (_("Not closed"), Q(closed_at=None)),
        "closed": (_("Closed"), Q(closed_at__isnull=False)),
    }


class RenameForm(ReasonForm):
    name = Words(label=_("New name"), max_length=NAME_LENGTH)
    field_order = ["name"]


def _has_power(by: User, club: Club) -> bool:
    """As with tables, only the site's owner acts on what staff own."""
    owners = club.members.filter(role=Role.OWNER).select_related("user")
    return by.is_superuser or not any(owner.user.is_on_the_staff for owner in owners)


@admin.register(Club)
class ClubAdmin(ActingAdmin[Club]):
    list_display = ["name", "joining", "founded_at", "closed_at"]
    list_filter = [StateFilter]
    search_fields = ["name"]
    search_help_text = _("Part of a club’s name, its id, or an owner’s whole name.")
    fields = ["page", "description", "joining", "owners", "size", "founded_at", "closed_at"]
    csv_columns = {
        "id": "public_id",
        **{name: name for name in ("name", "description", "joining", "founded_at", "closed_at")},
    }
    acts = {
        "rename": Act(
            _("Rename"),
            _("The club’s owners are told."),
            "clubs.change_club",
            lambda by, club, sent: founding.moderate(club, {"name": sent["name"]}),
            _has_power,
            RenameForm,
        ),
        "clear": Act(
            _("Remove the description"),
            _("The club’s owners are told."),
            "clubs.change_club",
            lambda by, club, sent: founding.moderate(club, {"description": ""}),
            lambda by, club: bool(club.description) and _has_power(by, club),
        ),
        "close": Act(
            _("Close the club"),
            _("It leaves every list, and nothing more can be done in it. This cannot be undone."),
            "clubs.change_club",
            lambda by, club, sent: founding.shut(club),
            lambda by, club: not club.closed_at and _has_power(by, club),
            is_grave=True,
        ),
    }

    def search(self, request: HttpRequest, typed: str) -> Q:
        owned = Member.objects.filter(user=User.objects.holder_of(typed), role=Role.OWNER)
        return (
            matching("name_key", typed)
            | Q(public_id=ascii_digits(typed))
            | Q(pk__in=owned.values("club"))
        )

    @admin.display(description=_("page"))
    def page(self, club: Club) -> str:
        return format_html('<a href="{}"><bdi>{}</bdi></a>', club.get_absolute_url(), club)

    @admin.display(description=_("owners"))
    def owners(self, club: Club) -> str:
        owners = club.members.filter(role=Role.OWNER).select_related("user")
        return format_html_join(", ", "{}", ([link_to(owner.user)] for owner in owners))

    @admin.display(description=_("members"))
    def size(self, club: Club) -> int:
        return club.members.count()


@admin.register(Announcement)
class AnnouncementAdmin(ActingAdmin[Announcement]):
    list_display = ["excerpt", "in_club", "written_by", "posted_at"]
    list_select_related = ["club", "author"]
    search_fields = ["author"]
    search_help_text = _("A club’s id, or an author’s whole name.")
    fields = ["text", "in_club", "written_by", "posted_at"]
    csv_columns = {
        "club": "club__public_id",
        "author": "author__username",
        "text": "text",
        "posted_at": "posted_at",
    }
    acts = {
        "remove": Act(
            _("Remove"),
            _("It leaves the club’s page. This cannot be undone."),
            "clubs.change_announcement",
            lambda by, row, sent: Announcement.objects.filter(pk=row.pk).delete(),
            lambda by, row: by.is_superuser or not row.author.is_on_the_staff,
            is_grave=True,
        )
    }

    def search(self, request: HttpRequest, typed: str) -> Q:
        return Q(author=User.objects.holder_of(typed)) | Q(club__public_id=ascii_digits(typed))

    def page_after(self, row: Announcement) -> str:
        return address_of(row.club)

    @admin.display(description=_("text"))
    def excerpt(self, row: Announcement) -> str:
        return Truncator(row.text).chars(80)

    @admin.display(description=_("club"))
    def in_club(self, row: Announcement) -> str:
        return link_to(row.club)

    @admin.display(description=_("author"))
    def written_by(self, row: Announcement) -> str:
        return link_to(row.author)
