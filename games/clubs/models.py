from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models.user import search_key
from games.allfours.models import Table
from games.ids import LENGTH, address, new_id

NAME_LENGTH = 60
DESCRIPTION_LENGTH = 1000
ANNOUNCEMENT_LENGTH = 1000
MOST_MEMBERS = 5000


class Joining(models.TextChoices):
    OPEN = "open", _("Anyone may join")
    REQUEST = "request", _("People ask to join")
    INVITATION = "invitation", _("By invitation only")


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANISER = "organiser", _("Organiser")
    MEMBER = "member", _("Member")


class Club(models.Model):
    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    name_key = models.TextField(editable=False, help_text="The name, folded for searching.")
    description = models.TextField(_("description"), blank=True)
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who last changed the name or the description, and so answers for them.",
    )
    joining = models.CharField(_("joining"), max_length=10, choices=Joining, default=Joining.OPEN)
    invitation_key = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    table_choices = models.JSONField(default=dict, help_text="What its tables start with.")
    founded_at = models.DateTimeField(_("founded"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = pgettext_lazy("of people", "clubs")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = search_key(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return address("clubs:club", self.public_id)

    def role_of(self, user_id: int | None) -> str | None:
        return self.members.filter(user=user_id).values_list("role", flat=True).first()

    def is_run_by(self, user_id: int | None) -> bool:
        return self.role_of(user_id) in (Role.OWNER, Role.ORGANISER)

    def is_shown_to(self, user_id: int | None) -> bool:
        """Whether they may see more than its name and description."""
        return self.joining != Joining.INVITATION or self.role_of(user_id) is not None


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=9, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"Member {self.pk}"


class Outsider(models.Model):
    """Someone who is not a member, and has asked to be, been invited, or been barred."""

    class Kind(models.TextChoices):
        ASKED = "asked"
        INVITED = "invited"
        BARRED = "barred"

    club = models.ForeignKey(Club, models.CASCADE, related_name="outsiders", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="outsider_once")]

    def __str__(self) -> str:
        return f"Outsider {self.pk}"


class Announcement(models.Model):
    club = models.ForeignKey(
        Club, models.CASCADE, related_name="announcements", verbose_name=_("club")
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("author")
    )
    text = models.TextField(_("text"))
    posted_at = models.DateTimeField(_("posted"), default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return gettext("Announcement %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return f"{address('clubs:announcements', self.club.public_id)}#announcement-{self.pk}"


class ClubTable(models.Model):
    """A table whose games count at a club. In a fixture between two, it has a row for each."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="at_clubs")
    members_only = models.BooleanField(_("members only"), default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "table"], name="at_a_club_once")]

    def __str__(self) -> str:
        return f"Table {self.table_id} at club {self.club_id}"


class ClubStanding(models.Model):
    """What one player's results at a club add up to. It can always be counted again."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="standings", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    span = models.CharField(max_length=7, help_text="As in 2026-12, 2026 or all.")
    played = models.PositiveIntegerField(default=0, help_text="Matches.")
    won = models.PositiveIntegerField(default=0, help_text="Matches.")
    bullseyes = models.PositiveIntegerField(default=0)
    hang_jacks = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "span", "user"], name="one_club_standing")
        ]
        indexes = [
            models.Index(
                fields=["club", "span", "-bullseyes", "-hang_jacks", "-won", "played", "user"],
                name="club_standings_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"Standing {self.pk}"


class ClubRecount(models.Model):
    """How far a rebuild has come through one club's players. The row goes at the end."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    after = models.BigIntegerField(default=0, help_text="The id of the last player counted.")
    stepped_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Club {self.club_id} after player {self.after}"
