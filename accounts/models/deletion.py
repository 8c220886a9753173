from django.conf import settings
from django.db import models


class Deletion(models.Model):
    """A user who is out of use, and whose rows are still being cleared. It goes with them."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(help_text="When the server takes it up, if it is still here.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The deletion of user {self.pk}"
