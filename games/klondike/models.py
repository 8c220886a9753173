"""Deals that are more than one game's shuffle. Packs are secret: none is in the admin site."""

from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from games import seals
from games.ids import LENGTH, new_id
from games.models import Game


class PooledDeal(models.Model):
    """A deal that is known to be winnable, until it is dealt and its row is deleted."""

    rules = models.CharField(max_length=16, help_text="As `pool.rules_key` writes them.")
    grade = models.CharField(max_length=8)
    pack = models.CharField(max_length=160)

    class Meta:
        indexes = [models.Index(fields=["rules", "grade"], name="pooled")]

    def __str__(self) -> str:
        return f"A deal for {self.rules}"


class Daily(models.Model):
    day = models.DateField()
    preset = models.CharField(max_length=16)
    pack = models.CharField(max_length=160, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "preset"], name="one_daily")]

    def __str__(self) -> str:
        return f"{self.day} {self.preset}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        seals.place_for_the_day(self.pack, self.day)
        super().save(*args, **kwargs)


class DailyAttempt(models.Model):
    """A player's one try at a daily deal on its day."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["daily", "user"], name="one_attempt")]

    def __str__(self) -> str:
        return f"An attempt at {self.daily}"


class Challenge(models.Model):
    """A link to a finished game's deal. Its id does not lead to that game's cards."""

    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    game = models.OneToOneField(Game, models.CASCADE, related_name="challenge")
    answers = models.ManyToManyField(Game, related_name="answered_challenges")

    def __str__(self) -> str:
        return f"Challenge {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("klondike:challenge", args=[self.public_id])


class UnseenAnswer(models.Model):
    """The latest result in a challenge that one of its players has yet to look at."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "challenge"], name="one_unseen")]

    def __str__(self) -> str:
        return f"An answer to challenge {self.challenge_id}"
