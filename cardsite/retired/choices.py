"""A table's options were once lists of questions. Now they are the fields of two forms."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.ai.allfours.bots import Level
from games.allfours.table.options import BotsForm, Choices, OptionsForm


class Question(NamedTuple):
    name: str
    label: Any
    answers: Mapping[Any, Any]


def _questions(asked: list[Any]) -> tuple[Question, ...]:
    return tuple(
        Question(each.name, each.label, {each.field.answers[v]: s for v, s in each.field.choices})
        for each in asked
    )


TABLE_QUESTIONS = _questions(OptionsForm().table_options())
RULE_QUESTIONS = _questions(OptionsForm().house_rules())
LEVEL_QUESTIONS = _questions(BotsForm().asked())


def form_for(chosen: Choices) -> dict[str, Any]:
    return {
        "preset": chosen.rules.preset or "custom",
        "rated": chosen.rated,
        "rules": [_asked(q, getattr(chosen.rules, q.name)) for q in RULE_QUESTIONS],
        "table": [_asked(q, getattr(chosen, q.name)) for q in TABLE_QUESTIONS],
        "levels": [_asked(q, Level.CLUB) for q in LEVEL_QUESTIONS],
    }


def _asked(question: Question, chosen: object) -> dict[str, Any]:
    answers = [(str(a).lower(), label, a == chosen) for a, label in question.answers.items()]
    return {"name": question.name, "label": question.label, "answers": answers}
