from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.prepared_queries import Prepared
from games.engine.allfours.rules import Rules
from games.ids import CODE_LENGTH, LENGTH, address, new_id
from games.models import Game, Seat
from games.transactions import writing

NEXT_GAME = "next"
"""What a chair `wants` when its player has taken it back from a bot between games."""


class Queue(models.TextChoices):
    """How a table opened by "play now" fills."""

    PAIR = "pair"
    """It waits for its host's partner, and then for two opponents."""
    OPEN = "open"
    """It takes whoever comes next, and has no host."""


class Ruling(models.TextChoices):
    """Why a match was ended from outside its table."""

    WALKOVER = "walkover"
    """The losers were not ready, or with no winner, neither side was."""
    WITHDRAWN = "withdrawn"
    AWARDED = "awarded"
    CANCELLED = "cancelled"
    STOPPED = "stopped"
    """Nothing is left to play for, as when a team has reached its target."""


class Line(NamedTuple):
    """A finished game, as a match's scoresheet has it."""

    game_id: str
    winner: int
    score: tuple[int, int]
    hang_jacks: tuple[int, int]


class Table(models.Model):
    """Where players meet, for game after game. Its address is the invitation."""

    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True)  # noqa: DJ001
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    rules = models.JSONField(_("rules"))
    rated = models.BooleanField(_("ranked"), default=False)
    public = models.BooleanField(_("public"), default=False)
    spectators = models.BooleanField(_("spectators"), default=True)
    signs = models.BooleanField(_("partner signs"), default=False)
    by_hand = models.BooleanField(_("started by hand"), default=False)
    best_of = models.PositiveSmallIntegerField(_("best of"), default=1)
    plays_all = models.BooleanField(default=False, help_text="All `best_of` games; 0 is no end.")
    clock = models.PositiveSmallIntegerField(_("clock"), default=30, help_text="Seconds, or 0.")
    queue = models.CharField(max_length=4, choices=Queue, blank=True)
    practice = models.BooleanField(default=False, help_text="One person plays with bots.")
    reserved = models.BooleanField(default=False, help_text="For one match, between set players.")
    occasion = models.JSONField(default=dict, help_text="What it is reserved for.")
    guided = models.BooleanField(default=False, help_text="Its game begins with a lesson.")

    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="table")
    last_game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")
    hint = models.JSONField(default=dict, help_text="The coach's advice at one version.")
    last_change = models.JSONField(default=dict, help_text="What was last done to its people.")
    away = models.JSONField(default=list, help_text="The users whom its boards call away.")
    moved_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    revision = models.PositiveIntegerField(default=0, help_text="Counts changes outside the game.")
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True)

    _unsaved_lines: list[Line] | None = None

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(
                fields=["public", "changed_at"],
                name="open_tables",
                condition=models.Q(closed_at=None, practice=False),
            ),
            models.Index(
                fields=["id"],
                name="newest_open_tables",
                condition=models.Q(closed_at=None, practice=False),
            ),
        ]

    def __str__(self) -> str:
        return gettext("Table %(id)s") % {"id": self.public_id}

    def save(self, *args: Any, **kwargs: Any) -> None:
        if kwargs.get("update_fields"):
            named = kwargs["update_fields"]
            kwargs["update_fields"] = ["match" if n == "scoresheet" else n for n in named]
        if self._unsaved_lines is None:
            super().save(*args, **kwargs)
            return
        with writing():
            super().save(*args, **kwargs)
            _write_scoresheet(self, self._unsaved_lines)
        self._unsaved_lines = None

    def get_absolute_url(self) -> str:
        return address("allfours:table", self.public_id)

    @property
    def stamp(self) -> int:
        """Grows with every change, so that a browser can tell the newer of two boards."""
        return self.revision + (self.game.version if self.game else 0)

    @property
    def group(self) -> str:
        return f"table.{self.public_id}"

    @property
    def turn_seconds(self) -> int:
        """0 where there is no clock."""
        return 0 if self.practice else self.clock

    @property
    def seats(self) -> tuple[int, ...]:
        return Rules(**self.rules).seats

    @property
    def scoresheet(self) -> list[Line]:
        """The games of its match that came before the current one."""
        if self._unsaved_lines is not None:
            return list(self._unsaved_lines)
        if self.best_of == 1 or self.match_id is None:
            return []
        rows = _games_in(self.match_id)
        return [
            Line(game, winner, tuple(score), tuple(hang_jacks))
            for game_id, game, winner, score, hang_jacks in rows
            if winner is not None and game_id != self.game_id
        ]

    @scoresheet.setter
    def scoresheet(self, lines: Iterable[Sequence[Any]]) -> None:
        """For released code, which knows it as a column. `save` writes it into the match."""
        self._unsaved_lines = [
            Line(game, winner, tuple(score), tuple(hanged)) for game, winner, score, hanged in lines
        ]

    def sitters(self) -> Sequence["Seat | Chair"]:
        return self.game.seating if self.game else list(self.chairs.all())

    def place_of(self, user_id: int | None) -> int | None:
        return next((s.number for s in self.sitters() if user_id and s.user_id == user_id), None)


class Chair(models.Model):
    """Who sits where. Each game copies the chairs into its own seats when it starts."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="chairs"
    )
    bot = models.CharField(_("bot"), max_length=16, blank=True, help_text="Its level, for a bot.")
    wants = models.CharField(max_length=4, blank=True, help_text="The rematch that was asked for.")
    asked_at = models.DateTimeField(null=True, help_text="When, since a request lapses.")
    is_ready = models.BooleanField(default=True, help_text="Its player has agreed to be dealt in.")
    is_paired = models.BooleanField(default=False, help_text="Came to play now with a partner.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_to_a_chair"),
            models.UniqueConstraint(fields=["table", "user"], name="one_chair_each"),
        ]

    def __str__(self) -> str:
        return f"Chair {self.number}"


class Match(models.Model):
    """Games between two sides, until one has won more than half of `best_of`, or all are played."""

    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    table = models.ForeignKey(Table, models.CASCADE, related_name="matches")
    best_of = models.PositiveSmallIntegerField(_("best of"))
    plays_all = models.BooleanField(default=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="A side, unless abandoned.")
    ruling = models.CharField(max_length=9, choices=Ruling, blank=True)

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return address("allfours:match", self.public_id)


class MatchSeat(models.Model):
    """Even seats are side 0, and odd seats side 1."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    bot = models.CharField(_("bot"), max_length=16, blank=True, help_text="Its level, for a bot.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_in_a_match")]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class MatchGame(models.Model):
    """A game's place in its match and, once it is won, how it ended, by side."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="in_match")
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    winner = models.PositiveSmallIntegerField(null=True)
    score = models.JSONField(default=list)
    hang_jacks = models.JSONField(default=list)

    class Meta:
        ordering = ["game_id"]

    def __str__(self) -> str:
        return f"Game {self.pk} of match {self.match_id}"


class Invitation(models.Model):
    """Kept, so that a friend who was not online finds it later."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "friend"], name="invited_once")]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    only_for = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    text = models.TextField(blank=True)
    phrase = models.CharField(max_length=16, blank=True, help_text="A phrase's or a sign's key.")
    said_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Line {self.pk}"


def _write_scoresheet(table: Table, lines: list[Line]) -> None:
    if table.match and table.match.ended_at and table.game is None:
        table.match = None  # It is cleared for a rematch, and the finished match keeps its games.
    if lines and table.match is None:
        table.match = table.matches.create(best_of=table.best_of)
        for each in table.sitters():
            table.match.seats.create(number=each.number, user_id=each.user_id, bot=each.bot)
    Table.objects.filter(pk=table.pk).update(match=table.match)
    if table.match:
        table.match.games.exclude(game=table.game_id).delete()
        for game, winner, score, hang_jacks in lines:
            played = MatchGame(game=Game.objects.get(public_id=game), match=table.match)
            played.winner, played.score, played.hang_jacks = winner, score, hang_jacks
            played.save()
        if table.game:
            MatchGame.objects.get_or_create(game=table.game, defaults={"match": table.match})


_games_in = Prepared(
    lambda match: MatchGame.objects.filter(match__id=match).values_list(
        "game_id", "game__public_id", "winner", "score", "hang_jacks"
    )
)


def _tables_by(field: str) -> Prepared[Table]:
    return Prepared(lambda value: Table.objects.select_related("game").filter(**{field: value}))


_TABLES_BY = {field: _tables_by(field) for field in ("pk", "public_id", "game__id")}


def find_table(**lookup: object) -> Table:
    """A table and its game, by one of `pk`, `public_id` and `game__id`."""
    [(field, value)] = lookup.items()
    found = _TABLES_BY[field](value)
    if not found:
        raise Table.DoesNotExist
    table = found[0]
    if table.game is None or table.game.is_over:
        chairs = models.Prefetch("chairs", Chair.objects.select_related("user"))
        models.prefetch_related_objects([table], chairs)
    return table
