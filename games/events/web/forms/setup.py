"""The form that sets an event up. A name and a format are enough."""

from dataclasses import asdict
from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import Unreadable
from games.allfours.table import options
from games.allfours.table.options import Choices, OptionsForm, Radios, Switch
from games.clubs.models import NAME_LENGTH, Club, Role
from games.engine.allfours.rules import CHOICES, Rules
from games.events.models import Event, Format, Seeding
from games.events.running.formats.lime.runner import USUAL_LENGTH
from games.typed_text import Words

TEAMS = "teams"
FURTHEST_AHEAD = timedelta(days=2 * 365)
LONGEST_LIME = timedelta(hours=24)
YES_OR_NO = {True: _("Yes"), False: _("No")}

DEFAULTS: dict[str, Any] = {
    "players": 4,
    "best_of": 1,
    "clock": 30,
    "rated": True,
    "grace": 180,
    "seeding": Seeding.LOT,
    "groups": 1,
    "home_and_away": False,
    "go_through": 0,
    "days_between_rounds": 0,
    "team_tables": 3,
    "team_scoring": "games",
    "team_games": 3,
    "team_target": 11,
    "time_zone": "UTC",
    "is_weekly": False,
    "members_only": False,
    "starts_at": None,
    "ends_at": None,
}
"""For whatever is left out, or does not apply to the format."""


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in ["UTC", *names]]


def _number(label: Any, least: int, most: int, help_text: Any = "") -> forms.IntegerField:
    # A browser's number field drops any digits but those of the browser's own language.
    widget = forms.TextInput({"inputmode": "numeric"})
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        required=False,
        help_text=help_text,
        widget=widget,
    )


def _moment(label: Any, help_text: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, required=False, widget=widget, help_text=help_text)


class ClubField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Club) -> str:
        return isolated(obj)


class SetupForm(forms.Form):
    name = Words(
        label=_("Name"), max_length=NAME_LENGTH, error_messages={"required": _("Give it a name.")}
    )
    format = Radios(_("Format"), dict(Format.choices))
    players = Radios(_("Who plays"), {4: _("Pairs"), 2: _("Singles"), TEAMS: _("Teams")})
    best_of = Radios(_("Games in a match"), {1: "1", 3: "3", 5: "5", 7: "7"})

    team_tables = _number(_("Pairs in a team"), 2, 16, _("Each pair plays at its own table."))
    team_scoring = Radios(
        _("A fixture is"), {"games": _("A set number of games"), "target": _("A race to a target")}
    )
    team_games = _number(_("Games at each table"), 1, 25)
    team_target = _number(_("Bullseyes to win"), 1, 200, _("Added up over all the tables."))

    starts_at = _moment(_("Starts"), _("Leave it empty to start when you say."))
    ends_at = _moment(_("Ends"), _("Leave it empty for three hours of play."))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, required=False)
    is_weekly = Switch(_("Repeat each week"), YES_OR_NO)

    groups = _number(_("Groups"), 1, 64, _("A group holds up to 32 entries."))
    go_through = _number(
        _("How many from each group go on to a knockout"), 0, 16, _("0 for no knockout.")
    )
    home_and_away = Switch(_("Entries meet"), {False: _("Once"), True: _("Home and away")})
    days_between_rounds = _number(
        _("Days between rounds"), 0, 60, _("7 makes a weekly league. 0 plays straight through.")
    )

    rated = Switch(_("Ranked"), YES_OR_NO, help_text=_("House rules are never ranked."))
    clock = Radios(_("Seconds for a turn"), {15: "15", 30: "30", 60: "60"})
    grace = _number(
        _("Seconds to turn up for a match"),
        10,
        7 * 24 * 3600,
        _("After that, a side that is ready wins by walkover."),
    )
    seeding = Radios(_("Seeding"), dict(Seeding.choices))

    description = Words(
        label=_("Description"), max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
    )
    club = ClubField(
        Club.objects.none(),
        label=_("Club"),
        required=False,
        to_field_name="public_id",
        empty_label=_("No club"),
        error_messages={"invalid_choice": _("Choose a club that you run.")},
    )
    members_only = Switch(_("Who may enter"), {False: _("Anyone"), True: _("Members only")})

    def __init__(self, user: User, event: Event, sent: QueryDict | None = None) -> None:
        """`event` holds what to show at first. For a new one it is not saved."""
        self.event = event
        self.clubs = clubs_run_by(user, or_else=event.club_id if event.pk else None)
        data = None if sent is None else _with_defaults(sent)
        super().__init__(data, initial=_shown_for(event), label_suffix="")
        self.fields["club"].queryset = self.clubs  # type: ignore[attr-defined]
        self.rules = Rules(**event.table_choices["rules"])

    @property
    def zone(self) -> str:
        """In which its times are read and shown."""
        named = str(self["time_zone"].value())
        return named if named in dict(_zones()) else "UTC"

    def rule_questions(self) -> OptionsForm:
        shown = _as_answers(self.rules)
        return OptionsForm(initial={name: self.data.get(name, shown[name]) for name in shown})

    def rules_of_clubs(self) -> dict[str, dict[str, Any]]:
        return {club.public_id: _as_answers(usual_rules(club)) for club in self.clubs}

    def full_clean(self) -> None:
        with timezone.override(self.zone):
            super().full_clean()

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        for name in self._not_asked():
            self.errors.pop(name, None)
            answers[name] = None
        answers |= {name: usual for name, usual in DEFAULTS.items() if answers.get(name) is None}
        answers["time_zone"] = self.zone
        if not answers.get("format") and not self.has_error("format"):
            self.add_error("format", gettext("Choose a format."))
        if answers.get("format") == Format.LIME and answers["players"] == TEAMS:
            self.add_error("players", gettext("A lime is for pairs or singles."))
        if answers["groups"] == answers["go_through"] == 1:
            self.add_error("go_through", gettext("A knockout needs at least two entries."))
        self._read_rules()
        self._check_times()
        return answers

    def settings(self) -> dict[str, Any]:
        """The fields of the event."""
        answers = dict(self.cleaned_data)
        asked = {name: answers.pop(name) for name in ("rated", "best_of", "clock")}
        is_for_teams, scoring = answers.pop("players") == TEAMS, answers.pop("team_scoring")
        return answers | {
            "table_choices": Choices(self.rules, **asked).as_fields(),
            "team_tables": answers["team_tables"] if is_for_teams else 1,
            "team_games": answers["team_games"] if is_for_teams and scoring == "games" else None,
            "team_target": answers["team_target"] if scoring == "target" else None,
        }

    def _not_asked(self) -> list[str]:
        """The page hides these, so nothing in them may count or be an error."""
        answers = self.cleaned_data
        is_lime, is_for_teams = (
            answers.get("format") == Format.LIME,
            answers.get("players") == TEAMS,
        )
        is_race = answers.get("team_scoring") == "target"
        asked_if = {
            "best_of": not is_for_teams,
            "team_tables team_scoring": is_for_teams,
            "team_games": is_for_teams and not is_race,
            "team_target": is_for_teams and is_race,
            "groups go_through home_and_away days_between_rounds": answers.get("format")
            == Format.ROUND_ROBIN,
            "ends_at is_weekly": is_lime,
            "seeding": not is_lime,
            "members_only": answers.get("club"),
        }
        return [name for names, asked in asked_if.items() if not asked for name in names.split()]

    def _read_rules(self) -> None:
        club = self.cleaned_data.get("club")
        players = 2 if self.cleaned_data.get("players") == 2 else 4
        sent = {name: self.data[name] for name in self.data} | {"players": players}
        if not sent.get("rules"):
            sent |= _as_answers(usual_rules(club))
        try:
            self.rules = options.read_rules(sent)
        except Unreadable as why:
            self.add_error(None, str(why))

    def _check_times(self) -> None:
        answers, now = self.cleaned_data, timezone.now()
        starts_at, ends_at = answers["starts_at"], answers["ends_at"]
        for name in ("starts_at", "ends_at"):
            if answers[name] and answers[name] <= now:
                self.add_error(name, gettext("That time is in the past."))
            elif answers[name] and answers[name] > now + FURTHEST_AHEAD:
                self.add_error(name, gettext("Choose a time within the next two years."))
        if self.has_error("starts_at") or self.has_error("ends_at"):
            return
        if starts_at and ends_at and not starts_at < ends_at <= starts_at + LONGEST_LIME:
            self.add_error("ends_at", gettext("A lime must end after it starts, and within a day."))
        if answers["is_weekly"] and not starts_at:
            self.add_error("is_weekly", gettext("To repeat, a lime needs a time to start."))
        elif answers["is_weekly"] and not ends_at:
            answers["ends_at"] = starts_at + USUAL_LENGTH


def clubs_run_by(user: User, or_else: int | None = None) -> QuerySet[Club]:
    roles = user.memberships.filter(role__in=[Role.OWNER, Role.ORGANISER])
    runs = Q(pk__in=roles.values("club"), closed_at=None)
    return Club.objects.filter(runs | Q(pk=or_else)).order_by("name")


def usual_rules(club: Club | None) -> Rules:
    return Rules(**(club.table_choices.get("rules", {}) if club else {}))


def blank_event(club: Club | None) -> Event:
    choices = asdict(Choices(usual_rules(club), rated=DEFAULTS["rated"]))
    return Event(format=Format.KNOCKOUT, club=club, table_choices=choices)


def _as_answers(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in CHOICES} | {"rules": rules.preset or "custom"}


def _shown_for(event: Event) -> dict[str, Any]:
    stored = {name: getattr(event, name, None) for name in SetupForm.base_fields}
    shown = DEFAULTS | {name: value for name, value in stored.items() if value is not None}
    shown |= {name: event.table_choices[name] for name in ("rated", "best_of", "clock")}
    if event.is_for_teams:
        return shown | {
            "players": TEAMS,
            "team_scoring": "target" if event.team_target else "games",
        }
    return shown | {"players": 2 * event.side_size, "team_tables": DEFAULTS["team_tables"]}


def _with_defaults(sent: QueryDict) -> QueryDict:
    """So that a form that comes back with an error has an answer to every question."""
    data = sent.copy()
    for name, usual in DEFAULTS.items():
        if usual is not None:
            data.setdefault(name, str(usual))
    return data
