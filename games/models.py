"""How every game is stored. Only `games.store` writes to these tables."""

from datetime import UTC, date, datetime, time, timedelta
from functools import reduce
from operator import or_

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.prepared_queries import Prepared
from accounts.refusals import Refused
from games.ids import LENGTH, address, new_id


class Kind(models.TextChoices):
    KLONDIKE = "klondike", _("Klondike")
    ALL_FOURS = "allfours", _("All Fours")
    RACE = "race", _("Klondike race")


RULES_VERSIONS: dict[str, int] = {Kind.KLONDIKE: 1, Kind.ALL_FOURS: 1, Kind.RACE: 1}
"""The newest that this release can play. One goes up if the same log could give another game."""


class FromTheFuture(Refused):
    """The game was stored by a later release, under rules that this one does not have."""


class Unranked(models.TextChoices):
    """Why a game does not count in the standings."""

    GUEST = "guest", _("Unranked: guest game")
    CASUAL = "casual", _("Casual")
    OWN_RULES = "own-rules", _("Unranked: custom rules")
    SEEN_DEAL = "seen-deal", _("Unranked: this deal was seen before")
    BOTS = "bots", _("Unranked: played with bots")
    FRIENDLY = "friendly", _("Unranked: a friendly game")
    RACE = "race", _("Part of a race")
    IMPORTED = "imported", _("Imported deal: counts for nothing")
    WON_BEFORE = "won-before", _("Played on after a win: counts for nothing")


class Category(models.TextChoices):
    """Where the cards came from. Only games of one category can fairly be compared."""

    RANDOM = "random", _("Random deal")
    EASY = "easy", _("Winnable, easy")
    MEDIUM = "medium", _("Winnable, medium")
    HARD = "hard", _("Winnable, hard")
    DAILY = "daily", _("Daily deal")
    KNOWN = "known", _("Deal seen before")
    RACE = "race", _("Race")


DEAL_KINDS = (Category.EASY, Category.MEDIUM, Category.HARD, Category.RANDOM)
"""Those that a player can ask for."""
DAILY_PRESETS = ("relaxed-1", "relaxed-3", "classic-3")


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


class Seal(models.Model):
    """Borne by every game on cards that several people are playing. See `games.seals`."""

    class Reason(models.TextChoices):
        DAILY = "daily"
        RACE = "race"

    cards = models.CharField(max_length=160, db_index=True, help_text="The pack. It is secret.")
    reason = models.CharField(max_length=8, choices=Reason)
    until = models.DateTimeField(null=True, help_text="Empty while it waits to be lifted.")

    def __str__(self) -> str:
        return f"A {self.reason} seal"

    @property
    def holds(self) -> bool:
        return self.until is None or timezone.now() < self.until


class Game(models.Model):
    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    rules = models.JSONField(_("rules"))
    rules_version = models.PositiveSmallIntegerField()
    preset = models.CharField(_("preset"), max_length=16, blank=True)
    unranked = models.CharField(_("unranked"), max_length=16, choices=Unranked, blank=True)
    category = models.CharField(_("deal"), max_length=8, choices=Category, default=Category.RANDOM)
    assisted = models.BooleanField(_("assisted"), default=False)
    day = models.DateField(null=True, help_text="If these are a daily deal's cards, its day.")
    seal = models.ForeignKey(Seal, models.PROTECT, null=True, related_name="+", db_index=False)

    # These two hold hidden cards, and so does the log.
    opening = models.JSONField(help_text="How the game stood before its first move.")
    snapshot = models.JSONField(help_text="A cache of the opening with the log played on it.")

    version = models.PositiveIntegerField(_("version"), default=0, help_text="The log's length.")
    due_at = models.DateTimeField(null=True, help_text="When the server next moves by itself.")
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    moved_at = models.DateTimeField(_("last move"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    time_before = models.DurationField(
        null=True, help_text="If it plays on from another game, the time that one took."
    )

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["due_at"], name="due", condition=models.Q(due_at__isnull=False)),
            # For the admin site's filters and its count of each day's games.
            models.Index(fields=["kind", "id"], name="games_by_kind"),
            models.Index(fields=["id"], name="games_under_way", condition=models.Q(ended_at=None)),
            models.Index(fields=["started_at", "kind"], name="games_by_day"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.public_id}"

    def get_absolute_url(self) -> str:
        return address(f"{self.kind}:game", self.public_id)

    @cached_property
    def seating(self) -> list["Seat"]:
        """The seats in order, with their users, read once."""
        return seats_of(self.pk)

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def is_imported(self) -> bool:
        return self.unranked == Unranked.IMPORTED

    @property
    def counts_for_nothing(self) -> bool:
        """A win would not have been earned, so the game ends with no result."""
        return self.unranked in (Unranked.IMPORTED, Unranked.WON_BEFORE)

    @property
    def has_known_rules(self) -> bool:
        return self.rules_version <= RULES_VERSIONS[self.kind]

    def require_known_rules(self) -> None:
        if not self.has_known_rules:
            raise FromTheFuture(
                _(
                    "This game was saved by a newer version of the site. It is safe, "
                    "and will open once the site is updated."
                )
            )

    @property
    def is_voided(self) -> bool:
        return self.is_over and self.results.filter(voided=True).exists()

    @property
    def day_ends_at(self) -> datetime | None:
        return end_of(self.day) if self.day else None

    @property
    def is_sealed(self) -> bool:
        """Others are still playing these cards, so nothing may give them away."""
        return self.seal is not None and self.seal.holds

    @property
    def elapsed(self) -> timedelta:
        return self.time_at(self.ended_at or timezone.now())

    def time_at(self, moment: datetime) -> timedelta:
        return moment - self.started_at + (self.time_before or timedelta())


def from_the_future(path: str = "") -> models.Q:
    """The games that lack `has_known_rules`. `path` leads to them, as in `game__`."""
    newer = (
        models.Q((f"{path}kind", kind), (f"{path}rules_version__gt", version))
        for kind, version in RULES_VERSIONS.items()
    )
    return reduce(or_, newer)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    bot = models.CharField(_("bot"), max_length=16, blank=True, help_text="Its level, for a bot.")

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_to_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.number}"


_SHOWN_OF_A_USER = ("user__username", "user__is_guest", "user__is_active", "user__preferences")
seats_of = Prepared(
    lambda game: (
        Seat.objects.filter(game__id=game)
        .select_related("user")
        .only("game", "number", "bot", *_SHOWN_OF_A_USER)
    )
)


def with_seating(path: str = "") -> "models.Prefetch[str]":
    """Reads the `seating` of many games at once. `path` leads to them, as in `game__`."""
    return models.Prefetch(f"{path}seats", Seat.objects.select_related("user"), "seating")


class Move(models.Model):
    """One entry in a game's log, which is the truth and is only ever added to."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True, help_text="Empty for the server's steps.")
    text = models.TextField()
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_to_a_number")]

    def __str__(self) -> str:
        return f"Move {self.number}"


class Result(models.Model):
    """How a game ended for one person. It repeats what the standings need of the game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="results", db_index=False
    )
    entrant = models.BigIntegerField(
        null=True,
        help_text="The id that its user had. Others' ratings rest on it, so it outlives them.",
    )
    kind = models.CharField(max_length=16, choices=Kind)
    preset = models.CharField(max_length=16, blank=True)
    category = models.CharField(max_length=8, choices=Category, default=Category.RANDOM)
    day = models.DateField(null=True)
    ranked = models.BooleanField(_("ranked"))
    assisted = models.BooleanField(_("assisted"), default=False)
    voided = models.BooleanField(_("void"), default=False)
    won = models.BooleanField(_("won"))
    score = models.IntegerField(_("score"))
    moves = models.PositiveIntegerField(_("moves"), null=True)
    duration = models.DurationField(_("time"))
    details = models.JSONField(default=dict)
    ended_at = models.DateTimeField()

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_result_each")]
        indexes = [
            models.Index(fields=["user", "id"], name="history"),
            models.Index(fields=["kind", "id"], name="ranked", condition=models.Q(ranked=True)),
            models.Index(fields=["id"], name="voided", condition=models.Q(voided=True)),
        ]
        permissions = [("void_result", "Can void result")]

    def __str__(self) -> str:
        return gettext("Result for seat %(seat)s") % {"seat": self.seat}


class UnheardEnding(models.Model):
    """An ending whose listener failed. See `games.endings`."""

    of = models.CharField(max_length=16)
    subject = models.BigIntegerField(help_text="The id of what ended.")
    how = models.CharField(max_length=16)
    listener = models.CharField(max_length=64)
    tries = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"{self.listener} has not heard of {self.of} {self.subject}"
