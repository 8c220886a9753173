"""What a host chooses for a table: how the form asks it, and how it is read."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games import inputs
from games.ai.allfours.bots import Level
from games.allfours.display import narration
from games.allfours.models import Table
from games.engine.allfours.rules import CHOICES, Rules, parse_rules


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
        """House rules are never rated, which the table says before anyone sits."""
        return asdict(self) | {"rated": self.rated and bool(self.rules.preset) and not self.signs}

    @classmethod
    def of(cls, table: Table) -> "Choices":
        stored = {field.name: getattr(table, field.name) for field in fields(cls)}
        stored["rules"] = Rules(**table.rules)
        return cls(**stored)


class Question(NamedTuple):
    name: str
    label: Any
    answers: Mapping[Any, Any]


TABLE_QUESTIONS = (
    Question("best_of", _("Games in the match"), {1: "1", 3: "3", 5: "5", 7: "7"}),
    Question("clock", _("Seconds for a turn"), {15: "15", 30: "30", 60: "60", 0: _("No clock")}),
    Question("public", _("Who can find it"), {False: _("By invitation"), True: _("In the lobby")}),
    Question("spectators", _("Spectators"), {True: _("Allowed"), False: _("Not allowed")}),
    Question("by_hand", _("Start"), {False: _("When full"), True: _("When I say")}),
    Question("signs", _("Partner signs"), {False: _("None"), True: _("Allowed, never rated")}),
)
RULE_QUESTIONS = (
    Question("target", _("Play to"), {14: "14", 7: "7"}),
    Question(
        "kick",
        _("The kick that scores 2"),
        {"trinidad": _("Six (Trinidad)"), "tobago": _("Two (Tobago)")},
    ),
    Question("game_points", _("Game is worth"), {1: "1", 2: "2"}),
    Question(
        "game_tie",
        _("A tied Game goes to"),
        {"nobody": _("Nobody"), "non-dealer": _("Non-dealers")},
    ),
    Question("undertrump", _("Undertrumping"), {True: _("Allowed"), False: _("Not allowed")}),
    Question(
        "gift",
        _("Giving one"),
        {"always": _("Always"), "guarded": _("Only with a trump, never for game")},
    ),
    Question(
        "trump_and_follow",
        _("After trumping while holding the suit, lead"),
        {False: _("Anything"), True: _("That suit or a trump")},
    ),
    Question(
        "last_card",
        _("If the pack runs out"),
        {"redeal": _("Deal again"), "kick": _("Kick the last card")},
    ),
)
LEVEL_QUESTIONS = (
    Question("level_2", _("Your partner"), narration.LEVEL_NAMES),
    Question("level_1", _("On your right"), narration.LEVEL_NAMES),
    Question("level_3", _("On your left"), narration.LEVEL_NAMES),
)


def read(sent: inputs.Sent) -> Choices:
    """Whatever is left out is as in `Choices`."""
    answers = {q.name: _answer(sent, q) for q in TABLE_QUESTIONS if sent.get(q.name)}
    rules = inputs.rules(sent, parse_rules, CHOICES)
    return Choices(rules, inputs.is_on(sent, "rated"), **answers)


def read_level(sent: inputs.Sent, seat: int) -> Level:
    """`level` is for every bot, and `level_2` for the one in seat 2."""
    name = f"level_{seat}" if sent.get(f"level_{seat}") else "level"
    return Level(inputs.choice(sent, name, tuple(Level), Level.CLUB))


def form_for(chosen: Choices) -> dict[str, Any]:
    """For `allfours/table/rule_fields.html` and `table_fields.html`."""
    return {
        "preset": chosen.rules.preset or "custom",
        "rated": chosen.rated,
        "rules": [_asked(q, getattr(chosen.rules, q.name)) for q in RULE_QUESTIONS],
        "table": [_asked(q, getattr(chosen, q.name)) for q in TABLE_QUESTIONS],
        "levels": [_asked(q, Level.CLUB) for q in LEVEL_QUESTIONS],
    }


def _answer(sent: inputs.Sent, question: Question) -> Any:
    if all(isinstance(a, bool) for a in question.answers):
        return inputs.is_on(sent, question.name)
    return int(inputs.choice(sent, question.name, [str(a) for a in question.answers]))


def _asked(question: Question, chosen: object) -> dict[str, Any]:
    answers = [(str(a).lower(), label, a == chosen) for a, label in question.answers.items()]
    return {"name": question.name, "label": question.label, "answers": answers}
