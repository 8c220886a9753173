"""The terms of a challenge, asked as they are for any event between teams."""

from copy import deepcopy
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from games.events.actions.challenges import Terms
from games.events.models import ClubChallenge
from games.events.web.forms.setup import DEFAULTS, FURTHEST_AHEAD, SetupForm

_ASKED = ("team_tables", "team_scoring", "team_games", "team_target", "starts_at", "time_zone")


class ChallengeForm(forms.Form):
    def __init__(self, sent: QueryDict | None, last: ClubChallenge | None) -> None:
        """It begins with the terms of the two clubs' `last` fixture."""
        initial = dict(DEFAULTS)
        if last:
            scoring, number = ("target", last.target) if last.target else ("games", last.games)
            initial |= {
                "team_tables": last.tables,
                "team_scoring": scoring,
                f"team_{scoring}": number,
            }
        super().__init__(sent, initial=initial, label_suffix="")
        self.fields = {name: deepcopy(SetupForm.base_fields[name]) for name in _ASKED}
        self.fields["team_tables"].label = _("Tables")
        self.fields["team_tables"].help_text = _("Each club brings a pair for every table.")
        self.fields["starts_at"].help_text = ""
        self.fields["starts_at"].required = True

    @property
    def zone(self) -> str:
        named = str(self["time_zone"].value())
        return named if self.fields["time_zone"].valid_value(named) else "UTC"  # type: ignore[attr-defined]

    def full_clean(self) -> None:
        with timezone.override(self.zone):
            super().full_clean()

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        hidden = "team_games" if answers.get("team_scoring") == "target" else "team_target"
        self.errors.pop(hidden, None)
        answers |= {name: DEFAULTS[name] for name in _ASKED if answers.get(name) is None}
        answers[hidden] = None
        if answers["starts_at"] and answers["starts_at"] > timezone.now() + FURTHEST_AHEAD:
            self.add_error("starts_at", _("Choose a time within the next two years."))
        return answers

    def terms(self) -> Terms:
        answers = self.cleaned_data
        return Terms(
            answers["team_tables"],
            answers["starts_at"],
            answers["team_games"],
            answers["team_target"],
        )
