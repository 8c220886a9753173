"""The `solve` command. Its reading of files is shared with `replay`, and tested there."""

import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.ai.klondike.solver import Solution, Verdict
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.management.commands import solve as command
from tests.games.ai.klondike.referee import VERDICTS, pack
from tests.games.engine.records import ALL_FOURS
from tests.games.engine.test_reader import AROUND, CASES, RIGHT

SOLVE = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), "solve"]
WINNABLE = Record(PRESETS["relaxed-1"], pack(0), ("AC>F", "draw")).to_json()
UNWINNABLE = json.loads(VERDICTS.read_text().splitlines()[0])
# Far more than these records need, so that no answer depends on the machine's speed.
PATIENCE = 60


def solve(*records, **options):
    run = subprocess.run(
        [*SOLVE, "-", "--seconds", str(PATIENCE)],
        input="\n".join(map(json.dumps, records)),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        **options,
    )
    assert run.stderr == ""
    return run.returncode, [json.loads(line) for line in run.stdout.splitlines()]


@pytest.fixture(autouse=True)
def _as_from_a_shell(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)


def test_records_on_standard_input_are_solved_with_no_database(tmp_path):
    settings = {"CARDSITE_DATA": str(tmp_path / "data"), "DATABASE_URL": "no database"}
    status, (won, lost) = solve(WINNABLE, UNWINNABLE, cwd=tmp_path, env=os.environ | settings)
    assert (status, list(tmp_path.iterdir())) == (0, [])
    assert lost == {"ok": True, "verdict": "unwinnable", "moves": []}
    assert (won["ok"], won["verdict"]) == (True, "winnable")
    assert Record.parse({**WINNABLE, "moves": WINNABLE["moves"] + won["moves"]}).replay().is_won


@pytest.mark.parametrize("flags", [[], ["--rules", "relaxed-3"]])
def test_another_tools_deal_is_solved_under_rules_that_the_answer_names(flags):
    deals, out = Path(__file__).parents[1] / "cases" / "deals", StringIO()
    call_command("solve", str(deals / "arrows.txt"), "--seconds", PATIENCE, *flags, stdout=out)
    answer = json.loads(out.getvalue())
    assert answer["rules"] == (flags[1] if flags else "relaxed-1")
    assert Record.parse(json.loads((deals / "right.json").read_text()) | answer).replay().is_won


@pytest.mark.parametrize("name", sorted(set(CASES) - {"number-32000", "right"}))
def test_each_form_in_a_letter_gets_a_line_that_wins_the_right_deal(name, tmp_path):
    file, out = tmp_path / "letter.txt", StringIO()
    file.write_text(AROUND["a letter"](CASES[name]))
    call_command("solve", str(file), "--seconds", PATIENCE, stdout=out)
    assert Record.parse(RIGHT | json.loads(out.getvalue())).replay().is_won


def test_bad_records_get_errors_the_rest_get_answers_and_the_exit_status_is_1():
    status, answers = solve(ALL_FOURS, {**WINNABLE, "moves": ["draw", "redo"]}, UNWINNABLE)
    assert status == 1
    assert answers == [
        {"ok": False, "error": "This is a game of All Fours, and only Klondike can be solved."},
        {"ok": False, "error": 'Move 2, "redo": There is nothing to redo.', "move": 2},
        {"ok": True, "verdict": "unwinnable", "moves": []},
    ]


@pytest.mark.parametrize(("arguments", "budget"), [([], 5), (["--seconds", "0.25"], 0.25)])
def test_each_record_gets_the_whole_budget(arguments, budget, tmp_path, monkeypatch):
    budgets, output = [], StringIO()

    def give_up(rules, position, seconds):
        budgets.append(seconds)
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(command, "solve", give_up)
    (file := tmp_path / "games.json").write_text(json.dumps([WINNABLE, WINNABLE]))
    call_command("solve", str(file), *arguments, stdout=output)
    assert budgets == [budget, budget]
    assert output.getvalue() == '{"ok": true, "verdict": "unknown", "moves": []}\n' * 2


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon", ""])
def test_seconds_must_be_a_number_above_zero(seconds):
    with pytest.raises(CommandError, match="give a number above 0"):
        call_command("solve", "-", f"--seconds={seconds}")
