"""What a host chooses for a table, and the forms that ask for it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.refusals import Unreadable
from games import inputs
from games.ai.allfours.bots import Level
from games.allfours.models import Table
from games.engine.allfours.rules import CHOICES, Rules, parse_rules
from games.engine.malformed import quote

LEVEL_NAMES: dict[str, Any] = {
    Level.BEGINNER: pgettext_lazy("a bot’s level", "Beginner"),
    Level.CLUB: pgettext_lazy("a bot’s level", "Regular"),
    Level.EXPERT: pgettext_lazy("a bot’s level", "Expert"),
}


@dataclass(frozen=True)
class Choices:
    rules: Rules
    rated: bool = False
    public: bool = False
    spectators: bool = True
    signs: bool = False
    by_hand: bool = False
    best_of: int = 1
    clock: int = 30

    def as_fields(self) -> dict[str, Any]:
        """House rules are never ranked, which the table says before anyone sits."""
        signs = self.signs and self.rules.has_partners
        rated = self.rated and bool(self.rules.preset) and not signs
        return asdict(self) | {"rated": rated, "signs": signs}

    @classmethod
    def from_fields(cls, stored: Mapping[str, Any]) -> "Choices":
        return cls(**{**stored, "rules": Rules(**stored["rules"])})

    @classmethod
    def of(cls, table: Table) -> "Choices":
        return cls.from_fields({field.name: getattr(table, field.name) for field in fields(cls)})


class Radios(forms.ChoiceField):
    """One of a few answers, in any case. It cleans to that answer, or to None if left out."""

    widget = forms.RadioSelect

    def __init__(self, label: Any, answers: Mapping[Any, Any], **more: Any) -> None:
        self.answers = {self.prepare_value(answer): answer for answer in answers}
        choices = list(zip(self.answers, answers.values(), strict=True))
        super().__init__(label=label, choices=choices, required=False, **more)

    def prepare_value(self, value: Any) -> str:
        return str(value).lower()

    def clean(self, value: Any) -> Any:
        return self.answers.get(super().clean(str(value or "").strip().lower()))


class Switch(Radios):
    """As a checkbox would be read, so that a script may send `on`."""

    def clean(self, value: Any) -> bool | None:
        return inputs.is_on({"value": value}, "value") if value else None


class HouseRule(Radios):
    """Only shown by the form. The engine reads it, as it does in a record."""

    def clean(self, value: Any) -> None:
        return None


class _Form(forms.Form):
    def __init__(self, sent: inputs.Sent | None = None, **more: Any) -> None:
        # No ids, since a page may ask the same questions twice.
        super().__init__(sent, auto_id=False, **more)

    def answers(self) -> dict[str, Any]:
        """Those that were given, or else `Unreadable`, naming the first that is wrong."""
        for name, field in self.fields.items():
            if isinstance(field, Radios) and self.has_error(name):
                allowed = ", ".join(field.answers)
                raise Unreadable(
                    _("“%(name)s” must be one of %(allowed)s, not %(value)s.")
                    % {"name": name, "allowed": allowed, "value": quote(self.data[name])}
                )
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class PlayersForm(_Form):
    players = Radios(None, {4: _("Four players"), 2: _("Two players")})


class OptionsForm(_Form):
    """`rules` names a preset, or is `custom` with each house rule in a field of its own."""

    rated = Switch(_("Ranked"), {})

    target = HouseRule(_("Play to"), {14: "14", 7: "7"})
    kick = HouseRule(
        _("The kick that scores 2"), {"trinidad": _("Six (Trinidad)"), "tobago": _("Two (Tobago)")}
    )
    game_points = HouseRule(_("Game is worth"), {1: "1", 2: "2"})
    game_tie = HouseRule(
        _("A tied Game goes to"), {"nobody": _("Nobody"), "non-dealer": _("Non-dealers")}
    )
    undertrump = HouseRule(_("Undertrumping"), {True: _("Allowed"), False: _("Not allowed")})
    gift = HouseRule(
        _("Giving one"), {"always": _("Always"), "guarded": _("Only with a trump, never for game")}
    )
    trump_and_follow = HouseRule(
        _("After trumping while holding the suit, lead"),
        {False: _("Anything"), True: _("That suit or a trump")},
    )
    last_card = HouseRule(
        _("If the pack runs out"), {"redeal": _("Deal again"), "kick": _("Kick the last card")}
    )

    best_of = Radios(_("Games in the match"), {1: "1", 3: "3", 5: "5", 7: "7"})
    clock = Radios(_("Seconds for a turn"), {15: "15", 30: "30", 60: "60", 0: _("No clock")})
    public = Switch(_("Who can find it"), {False: _("By invitation"), True: _("In the lobby")})
    spectators = Switch(_("Spectators"), {True: _("Allowed"), False: _("Not allowed")})
    by_hand = Switch(_("Start"), {False: _("When full"), True: _("When I say")})
    signs = Switch(_("Partner signs"), {False: _("None"), True: _("Allowed, never ranked")})

    @classmethod
    def showing(cls, chosen: Choices) -> "OptionsForm":
        preset = chosen.rules.preset or "custom"
        form = cls(initial=asdict(chosen) | asdict(chosen.rules) | {"rules": preset})
        if not chosen.rules.has_partners:
            # Only one card follows a lead, so nobody can undertrump.
            del form.fields["signs"], form.fields["undertrump"]
        return form

    def house_rules(self) -> list[forms.BoundField]:
        return [each for each in self if each.name in CHOICES]

    def table_options(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in ("rated", *CHOICES)]


class BotsForm(_Form):
    """`level` is for every bot, and `level_2` for the one in seat 2."""

    level_2 = Radios(_("Your partner"), LEVEL_NAMES, initial=Level.CLUB)
    level_1 = Radios(_("On your right"), LEVEL_NAMES, initial=Level.CLUB)
    level_3 = Radios(_("On your left"), LEVEL_NAMES, initial=Level.CLUB)
    level_0 = Radios(None, LEVEL_NAMES)
    level = Radios(None, LEVEL_NAMES)

    def asked(self) -> list[forms.BoundField]:
        return [each for each in self if each.field.label]


class OpponentForm(BotsForm):
    """For two players."""

    level_1 = Radios(_("Your opponent"), LEVEL_NAMES, initial=Level.CLUB)

    def asked(self) -> list[forms.BoundField]:
        return [self["level_1"]]


def read(sent: inputs.Sent) -> Choices:
    """Whatever is left out is as in `Choices`."""
    answers = OptionsForm(sent).answers()
    return Choices(read_rules(sent), **answers)


def read_rules(sent: inputs.Sent) -> Rules:
    return replace(inputs.rules(sent, parse_rules, CHOICES), players=read_players(sent))


def read_players(sent: inputs.Sent) -> int:
    return int(PlayersForm(sent).answers().get("players", Rules().players))


def read_level(sent: inputs.Sent, seat: int) -> Level:
    answers = BotsForm(sent).answers()
    return Level(answers.get(f"level_{seat}") or answers.get("level") or Level.CLUB)
