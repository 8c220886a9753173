from django.db import models

from accounts.models.user import User


class Tie(models.Model):
    """What one player is to another. A friendship is two of these, one each way."""

    class Kind(models.TextChoices):
        ASKED = "asked"
        FRIEND = "friend"
        BLOCKED = "blocked"
        MUTED = "muted"

    user = models.ForeignKey(User, models.CASCADE, related_name="ties", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="ties_from")
    kind = models.CharField(max_length=8, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "other"], name="one_tie")]

    def __str__(self) -> str:
        return f"{self.user_id} {self.kind} {self.other_id}"
