"""The forms for a table's options and for its bots."""

import pytest

from accounts.refusals import Unreadable
from games.ai.allfours.bots import Level
from games.allfours.table import options
from games.allfours.table.options import Choices, OptionsForm
from games.engine.allfours.rules import CHOICES, PRESETS, Rules


@pytest.mark.parametrize(
    "chosen",
    [
        Choices(Rules()),
        Choices(PRESETS["club"], rated=True, best_of=7, clock=0),
        Choices(Rules(target=7, undertrump=False), False, True, False, True, True, 3, 15),
    ],
)
def test_sending_back_what_the_form_shows_changes_nothing(chosen):
    form = OptionsForm.showing(chosen)
    sent = {field.name: field.value() for field in form} | {"rules": form.initial["rules"]}
    assert options.read(sent) == chosen


def test_the_form_offers_every_house_rule_that_the_engine_has():
    offered = {each.name: {*each.field.answers.values()} for each in OptionsForm().house_rules()}
    assert offered == {name: {*answers} for name, answers in CHOICES.items()}


def test_what_is_left_out_or_blank_is_the_default():
    assert options.read({"clock": "", "spectators": ""}) == Choices(Rules())
    assert options.read_level({"level_1": ""}, 1) is Level.CLUB


def test_answers_are_read_as_a_script_might_write_them():
    sent = {"best_of": " 3 ", "public": "on", "spectators": "no", "rated": "TRUE", "target": "9"}
    assert options.read(sent) == Choices(Rules(), True, True, False, best_of=3)
    assert options.read_level({"level": "Expert"}, 0) is Level.EXPERT


@pytest.mark.parametrize(
    ("sent", "told"),
    [
        ({"clock": "45"}, "“clock” must be one of 15, 30, 60, 0, not .45."),
        ({"best_of": "\0"}, "“best_of” must be one of 1, 3, 5, 7"),
        ({"rules": "custom", "target": "9"}, "The option target cannot be .9."),
        ({"rules": "poker"}, "There are no rules called .poker."),
    ],
)
def test_a_wrong_answer_is_named(sent, told):
    with pytest.raises(Unreadable, match=told):
        options.read(sent)
