from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.allfours.models import Table
from games.ids import LENGTH, address, new_id

NAME_LENGTH = 60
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
    description = models.TextField(_("description"), blank=True)
    joining = models.CharField(_("joining"), max_length=10, choices=Joining, default=Joining.OPEN)
    invitation_key = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    table_choices = models.JSONField(default=dict, help_text="What its tables start with.")
    founded_at = models.DateTimeField(_("founded"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("clubs:club", self.public_id)

    def role_of(self, user_id: int | None) -> str | None:
        return self.members.filter(user=user_id).values_list("role", flat=True).first()

    def is_run_by(self, user_id: int | None) -> bool:
        return self.role_of(user_id) in (Role.OWNER, Role.ORGANISER)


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


class ClubTable(models.Model):
    """A table whose games count at a club. One in a fixture between two clubs has a row for each."""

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

    def __str__(self) -> str:
        return f"Standing {self.pk}"
