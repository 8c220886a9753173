from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.ids import LENGTH, new_id
from games.models import Game, Seat


class Table(models.Model):
    """Where four players meet. Its address is the invitation."""

    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rules = models.JSONField(_("rules"))
    rated = models.BooleanField(_("rated"), default=False)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="table")
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes outside the game.")
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")

    def __str__(self) -> str:
        return f"Table {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("allfours:table", args=[self.public_id])

    @property
    def stamp(self) -> int:
        """Grows with every change, so that a browser can tell the newer of two boards."""
        return self.revision + (self.game.version if self.game else 0)

    @property
    def group(self) -> str:
        return f"table.{self.public_id}"


class Chair(models.Model):
    """Who sits where. A game copies the chairs into its own seats when it starts."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="chairs"
    )
    bot = models.CharField(_("bot"), max_length=16, blank=True, help_text="Its level, for a bot.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_to_a_chair"),
            models.UniqueConstraint(fields=["table", "user"], name="one_chair_each"),
        ]

    def __str__(self) -> str:
        return f"Chair {self.number}"


def find_table(**lookup: object) -> Table:
    """A table with all that its board needs, so that drawing it asks nothing more."""
    table = Table.objects.select_related("game").get(**lookup)
    if table.game:
        seats = models.Prefetch("seats", Seat.objects.select_related("user"))
        models.prefetch_related_objects([table.game], seats)
    else:
        chairs = models.Prefetch("chairs", Chair.objects.select_related("user"))
        models.prefetch_related_objects([table], chairs)
    return table
