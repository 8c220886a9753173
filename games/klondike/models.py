"""Deals that are more than one game's shuffle. Packs are secret: none is in the admin site."""

from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import User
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


class Race(models.Model):
    """Where racers gather. Once started it has a `contest`: see `races.referee`."""

    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    preset = models.CharField(max_length=16)
    minutes = models.PositiveSmallIntegerField(help_text="The time limit.")
    is_quick = models.BooleanField(default=False, help_text="Made by Race now.")
    is_called_off = models.BooleanField(default=False)
    contest = models.OneToOneField(Game, models.CASCADE, null=True, related_name="+")
    sequel = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="previous",
        help_text="Its rematch, or the race that Race now moved its one racer to.",
    )
    stamp = models.PositiveIntegerField(default=0, help_text="Grows with any change but a move.")
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, help_text="When the cards were dealt.")

    def __str__(self) -> str:
        return f"Race {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("race:game", args=[self.public_id])

    @cached_property
    def field(self) -> list["Racer"]:
        """In the order of joining, which is that of the lanes. The first is the host."""
        return list(self.racers.select_related("user", "game").order_by("pk"))

    @property
    def place(self) -> str:
        """As `accounts.presence` knows it."""
        return f"race:{self.public_id}"

    @property
    def is_waiting(self) -> bool:
        return self.contest_id is None and not self.is_called_off

    @property
    def is_over(self) -> bool:
        return self.contest is not None and self.contest.is_over

    def racer_for(self, user: User | None) -> "Racer | None":
        return next((racer for racer in self.field if user and racer.user_id == user.pk), None)

    def read_again(self) -> None:
        self.refresh_from_db()
        self.__dict__.pop("field", None)


class Racer(models.Model):
    class Ending(models.TextChoices):
        FINISHED = "finished", _("Finished")
        GAVE_UP = "gave-up", _("Gave up")
        OUT_OF_TIME = "out-of-time", _("Out of time")

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    is_computer = models.BooleanField(default=False)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    climb = models.JSONField(default=list, help_text="A `places.Climb`, once the game has ended.")

    def __str__(self) -> str:
        return f"A racer in race {self.race_id}"


class RaceInvitation(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="invitations", db_index=False)
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "friend"], name="invited_to_race")]

    def __str__(self) -> str:
        return f"An invitation to race {self.race_id}"
