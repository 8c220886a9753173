"""What is counted from the results. `rebuild_standings` can make every row here again."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce

from games.models import Result


class Rating(models.Model):
    """Where one ranked game left one player."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="rating")
    pool = models.CharField(max_length=16, default="allfours", help_text="See `rating.pools`.")
    entrant = models.BigIntegerField()
    ended_at = models.DateTimeField()
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()
    change = models.IntegerField()
    weight = models.FloatField(help_text="How much of the full change was made, from 0 to 1.")
    met = models.JSONField(help_text="The opponents, as `skill.Skill.met` lists them.")

    class Meta:
        indexes = [models.Index(fields=["entrant", "pool", "result"], name="ratings_in_order")]

    def __str__(self) -> str:
        return f"{self.points} ({self.change:+})"

    @property
    def points(self) -> int:
        return round(self.mu)


class Standing(models.Model):
    """The figures of one player, or one partnership, on one board."""

    board = models.CharField(max_length=64, help_text="A `Board.name`.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    figures = models.JSONField(help_text="The fields of the board's `Tally`.")
    key = models.BigIntegerField(help_text="Sorts the board, best first: see `Tally.key`.")
    listed = models.BooleanField(default=False, help_text="Whether it takes up a place.")
    expires = models.DateField(null=True, help_text="The first day after its week or month.")

    class Meta:
        constraints = [
            models.UniqueConstraint("user", "board", Coalesce("partner", 0), name="one_standing")
        ]
        indexes = [
            models.Index(fields=["board", "key"], name="places", condition=models.Q(listed=True)),
            models.Index(
                fields=["partner", "board"],
                name="partners",
                condition=models.Q(partner__isnull=False),
            ),
            models.Index(
                fields=["expires"], name="expiring", condition=models.Q(expires__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"Player {self.user_id} on {self.board}"


class Census(models.Model):
    """How one board's listed standings are spread over the keys."""

    board = models.CharField(max_length=64, primary_key=True)
    bands = models.JSONField(help_text="As `Bands.dump` writes them.")

    def __str__(self) -> str:
        return self.board


class CensusChange(models.Model):
    """What an ending left to be added to a `Census` that another was writing. Readers add it."""

    board = models.CharField(max_length=64, db_index=True)
    keys = models.JSONField(help_text="Pairs: a key, and 1 if its row came or -1 if it went.")

    def __str__(self) -> str:
        return self.board


class Progress(models.Model):
    """One player's achievements. Both fields are keyed by `Achievement.key`."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    earned = models.JSONField(default=dict, help_text="The result's id and the day, for each.")
    counts = models.JSONField(default=dict, help_text="How far each of the others has come.")

    def __str__(self) -> str:
        return f"Achievements of player {self.user_id}"


class RecountDue(models.Model):
    """While a row is here, what is stored was counted by an earlier release's rules."""

    def __str__(self) -> str:
        return "The standings must be counted again"


class StaleRating(models.Model):
    """This result's game must be rated again."""

    result_id = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return f"Result {self.result_id}"


class StalePlayer(models.Model):
    """This player must be counted again. Marking again makes a new row, with a new id."""

    user_id = models.BigIntegerField(unique=True)

    def __str__(self) -> str:
        return f"Player {self.user_id}"

    @staticmethod
    def mark(user_ids: Iterable[int]) -> None:
        """Hold `store.RESULTS` alone."""
        ids = sorted(set(user_ids))
        StalePlayer.objects.filter(user_id__in=ids).delete()
        StalePlayer.objects.bulk_create(StalePlayer(user_id=pk) for pk in ids)


class StaleListing(models.Model):
    """This player's rows may be listed wrongly. Each change adds a row, so none waits on a lock."""

    user_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Player {self.user_id}"


class Rebuild(models.Model):
    """How far a rebuild has come through one table. The row goes when it reaches the end."""

    class Part(models.IntegerChoices):
        BOARDS = 1
        RESULTS = 2
        PLAYERS = 3

    part = models.PositiveSmallIntegerField(primary_key=True, choices=Part)
    after = models.CharField(max_length=64, blank=True, help_text="The last name or id done.")

    def __str__(self) -> str:
        return f"{self.get_part_display()} after {self.after}"


class Shift(models.Model):
    """Who last took a step through the backlog. There is at most one row."""

    worker = models.UUIDField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.worker} at {self.at}"
