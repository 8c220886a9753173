from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.user import MAX_NAME_LENGTH, User

MAX_REASON_LENGTH = 300


class Report(models.Model):
    """A complaint for the moderators. It keeps its own copy of the words, and of chat near them."""

    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="reports_made", verbose_name=_("reporter")
    )
    accused = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="reports", verbose_name=_("player")
    )
    said = models.TextField(_("what was said"))
    context = models.JSONField(default=list, help_text="Lines as [time, name, text].")
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH, blank=True, default="")
    # What holds the words, such as a club. A line of chat has none of these.
    about_type = models.ForeignKey(ContentType, models.SET_NULL, null=True, related_name="+")
    about_id = models.PositiveBigIntegerField(null=True)
    about = GenericForeignKey("about_type", "about_id")
    made_at = models.DateTimeField(_("made"), default=timezone.now)
    handled_at = models.DateTimeField(_("handled"), null=True, blank=True)
    handled_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("handled by")
    )

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(fields=["id"], name="report_queue", condition=Q(handled_at=None))]

    def __str__(self) -> str:
        return gettext("Report %(number)s") % {"number": self.pk}


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()), ended_at=None)


class Sanction(models.Model):
    """What a moderator did to a player, and why. Undoing it keeps the row."""

    class Kind(models.TextChoices):
        MUTE = "mute", _("Mute")
        SUSPEND = "suspend", _("Suspend")
        BAN = "ban", _("Ban")
        RENAME = "rename", _("Rename")
        UNLIST = "unlist", _("Remove from the standings")

    user = models.ForeignKey(
        User, models.CASCADE, related_name="sanctions", verbose_name=_("player")
    )
    kind = models.CharField(_("action"), max_length=8, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("moderator")
    )
    made_at = models.DateTimeField(_("made"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True)
    is_leaving = models.BooleanField(
        default=False, help_text="Its player has yet to be taken from tables, clubs and events."
    )

    old_name = models.CharField(_("old name"), max_length=MAX_NAME_LENGTH, blank=True)
    old_name_key = models.CharField(max_length=3 * MAX_NAME_LENGTH, blank=True, db_index=True)
    new_name = models.CharField(_("new name"), max_length=MAX_NAME_LENGTH, blank=True)

    ended_at = models.DateTimeField(_("ended"), null=True)
    undone_by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("undone by")
    )
    undone_because = models.CharField(_("undone because"), max_length=MAX_REASON_LENGTH, blank=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")
        indexes = [
            models.Index(fields=["kind", "id"], name="sanction_kinds"),
            models.Index(fields=["until"], name="sanction_ends", condition=Q(ended_at=None)),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.user}"

    @property
    def is_in_force(self) -> bool:
        return self.ended_at is None and (self.until is None or timezone.now() < self.until)
