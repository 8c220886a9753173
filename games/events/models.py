from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import search_key
from games.allfours.models import Match
from games.clubs.models import NAME_LENGTH, Club
from games.ids import LENGTH, address, new_id


class Format(models.TextChoices):
    KNOCKOUT = "knockout", _("Knockout")
    ROUND_ROBIN = "round_robin", _("Round robin")
    LIME = "lime", _("Lime")


class Seeding(models.TextChoices):
    LOT = "lot", _("By lot")
    RATING = "rating", _("By rating")
    HAND = "hand", _("By hand")


class Status(models.TextChoices):
    ENTERING = "entering", _("Taking entries")
    PLAYING = "playing", _("Under way")
    OVER = "over", _("Over")


class Outcome(models.TextChoices):
    FINISHED = "finished", _("Finished")
    TOO_FEW = "too_few", _("Too few entries")
    CANCELLED = "cancelled", _("Cancelled")


class Event(models.Model):
    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    name_key = models.TextField(editable=False, help_text="The name, folded for searching.")
    description = models.TextField(_("description"), blank=True)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="events")
    members_only = models.BooleanField(_("members only"), default=False)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="events_organised")

    format = models.CharField(_("format"), max_length=11, choices=Format)
    table_choices = models.JSONField(help_text="Its tables' options, with rules and best of.")
    grace = models.PositiveIntegerField(_("grace"), default=180, help_text="Seconds.")
    seeding = models.CharField(_("seeding"), max_length=6, choices=Seeding, default=Seeding.LOT)

    groups = models.PositiveSmallIntegerField(_("groups"), default=1)
    home_and_away = models.BooleanField(_("home and away"), default=False)
    go_through = models.PositiveSmallIntegerField(default=0, help_text="From each group.")
    days_between_rounds = models.PositiveSmallIntegerField(default=0, help_text="For a league.")

    team_tables = models.PositiveSmallIntegerField(default=1, help_text="Over 1 for teams.")
    team_target = models.PositiveSmallIntegerField(null=True, help_text="Bullseyes, in a race.")
    team_games = models.PositiveSmallIntegerField(null=True, help_text="Or games at each table.")

    starts_at = models.DateTimeField(_("starts"), null=True, blank=True)
    ends_at = models.DateTimeField(_("ends"), null=True, blank=True, help_text="For a lime.")
    put_off_until = models.DateTimeField(null=True, help_text="Its draw, after an outage.")
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Repeats keep its hour.")
    is_weekly = models.BooleanField(_("repeats each week"), default=False)
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next_week")

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.ENTERING)
    outcome = models.CharField(_("outcome"), max_length=9, choices=Outcome, blank=True)
    is_paused = models.BooleanField(_("paused"), default=False)
    revision = models.PositiveIntegerField(default=0, help_text="Grows with all that is shown.")
    made_at = models.DateTimeField(_("made"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = search_key(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return address("events:event", self.public_id)

    @property
    def due_to_start_at(self) -> datetime | None:
        """`starts_at` itself stays, since a league's later rounds are dated from it."""
        return self.starts_at and max(self.starts_at, self.put_off_until or self.starts_at)

    @property
    def side_size(self) -> int:
        """How many of an entry sit at one table."""
        return int(self.table_choices["rules"]["players"]) // 2

    @property
    def is_for_teams(self) -> bool:
        """Even at one table, to which a fixture between clubs may have been cut."""
        return self.team_tables > 1 or bool(self.team_games or self.team_target)

    @property
    def is_between_clubs(self) -> bool:
        return self.is_for_teams and hasattr(self, "challenge")

    @property
    def entry_size(self) -> int:
        return self.side_size * self.team_tables


class Deadline(models.Model):
    """When the clock next looks at an event.

    Whoever wants a look adds a row. A match that ends can thus do so without the event's lock.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="deadlines")
    due_at = models.DateTimeField(db_index=True)
    is_news = models.BooleanField(default=False, help_text="The event's page changes then.")

    def __str__(self) -> str:
        return f"Deadline {self.pk}"


class Entry(models.Model):
    """A pair, one player in the game for two, or a team."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField(help_text="Its id in results, from 1.")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True, help_text="A team's.")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="entries")
    invitation_key = models.CharField(max_length=LENGTH, blank=True, help_text="In a team's link.")
    seed = models.PositiveIntegerField(_("seed"), null=True)
    group = models.PositiveSmallIntegerField(null=True, help_text="From 1, in a round robin.")
    is_checked_in = models.BooleanField(default=False)
    is_drawn = models.BooleanField(default=False, help_text="It was there for the draw.")
    place = models.PositiveIntegerField(null=True, help_text="Written when the event ends.")
    entered_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="entry_number")]

    def __str__(self) -> str:
        return self.name or f"Entry {self.number}"


class Entrant(models.Model):
    """A person in an entry. The first is its captain, and a team's pairs are in this order."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entered"
    )
    position = models.PositiveSmallIntegerField()
    has_accepted = models.BooleanField(default=True, help_text="If not, they are only invited.")
    in_lime = models.BooleanField(default=False, help_text="There one may be in several entries.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "user"],
                condition=models.Q(has_accepted=True, in_lime=False),
                name="entered_once",
            )
        ]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Doing(models.TextChoices):
    """Where someone is at a lime."""

    ASKING = "asking"
    """Not in the queue until the partner whom they asked accepts."""
    QUEUING = "queuing"
    PLAYING = "playing"
    STAYING = "staying"
    """They won, and keep the table."""
    RESTING = "resting"
    LEFT = "left"
    MISSED = "missed"
    """They were called and did not come."""


class Limer(models.Model):
    """A person at a lime. Partners change there, so each side that is formed is an entry."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="limers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="limes")
    doing = models.CharField(max_length=7, choices=Doing)
    since = models.DateTimeField(default=timezone.now, help_text="It orders the queue.")
    after_match = models.CharField(max_length=7, choices=Doing, blank=True)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="limers")
    partner = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    asked = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    place = models.PositiveIntegerField(null=True, help_text="In the tally, when the lime ends.")

    class Meta:
        ordering = ["since", "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="at_a_lime_once")]

    def __str__(self) -> str:
        return f"Limer {self.pk}"


class PlaceRequest(models.Model):
    """Someone has asked a team's captain for a place."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="requests", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="place_asked_once")]

    def __str__(self) -> str:
        return f"Request {self.pk}"


class Stage(models.TextChoices):
    GROUP = "group"
    KNOCKOUT = "knockout"
    LIME = "lime"


class Tie(models.Model):
    """A meeting of two entries: one match, or between teams a fixture. Home is side 0."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="ties", db_index=False)
    stage = models.CharField(max_length=8, choices=Stage)
    group = models.PositiveSmallIntegerField(default=0, help_text="From 1, in the group stage.")
    round = models.PositiveIntegerField(help_text="From 1, in each stage.")
    number = models.PositiveSmallIntegerField(help_text="From 0, in its round and group.")
    home = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    away = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")

    not_before = models.DateTimeField(null=True, help_text="Its round's date, in a league.")
    called_at = models.DateTimeField(null=True, help_text="When its tables opened.")
    home_bullseyes = models.PositiveSmallIntegerField(default=0)
    away_bullseyes = models.PositiveSmallIntegerField(default=0)
    home_hang_jacks = models.PositiveSmallIntegerField(default=0)
    away_hang_jacks = models.PositiveSmallIntegerField(default=0)
    winner = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    how = models.CharField(max_length=8, blank=True, help_text="Blank until it is decided.")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["stage", "round", "group", "number"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "stage", "round", "group", "number"], name="tie_made_once"
            )
        ]
        indexes = [
            models.Index(
                fields=["event", "round", "group", "number"],
                name="ties_undecided",
                condition=models.Q(how=""),
            )
        ]

    def __str__(self) -> str:
        return f"Tie {self.pk}"


class TieTable(models.Model):
    """One of a tie's tables, and the match that is played at it."""

    tie = models.ForeignKey(Tie, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField(help_text="From 0: which pair of each team.")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="in_event")
    grace_ends_at = models.DateTimeField(null=True, help_text="While it waits for its players.")
    is_done = models.BooleanField(default=False, help_text="Nobody is wanted at it any more.")
    games_counted = models.PositiveSmallIntegerField(default=0, help_text="In its tie's score.")
    present = models.JSONField(null=True, help_text="If it was forfeited: did each side stay?")

    class Meta:
        ordering = ["number", "pk"]
        indexes = [
            models.Index(fields=["tie"], name="tie_tables_open", condition=models.Q(is_done=False))
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of tie {self.tie_id}"


class Act(models.Model):
    """Something that an organiser did, for the event's page. It is worded when it is read."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="acts")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=16)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    tie = models.ForeignKey(Tie, models.SET_NULL, null=True, related_name="+")
    details = models.JSONField(default=dict)
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Act {self.pk}"


class Answer(models.TextChoices):
    ACCEPTED = "accepted", _("Accepted")
    DECLINED = "declined", _("Declined")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class ClubChallenge(models.Model):
    """One club's offer of a fixture to another. Accepting it makes the event."""

    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_id)
    home = models.ForeignKey(Club, models.CASCADE, related_name="challenges_made")
    away = models.ForeignKey(Club, models.CASCADE, related_name="challenges_received")
    table_choices = models.JSONField()
    tables = models.PositiveSmallIntegerField()
    games = models.PositiveSmallIntegerField(null=True, help_text="At each table.")
    target = models.PositiveSmallIntegerField(null=True, help_text="Or bullseyes, in a race.")
    starts_at = models.DateTimeField()
    lapses_at = models.DateTimeField()
    answer = models.CharField(max_length=9, choices=Answer, blank=True)
    event = models.OneToOneField(Event, models.CASCADE, null=True, related_name="challenge")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"
