"""Runs the real command, in a process of its own."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games.engine.fields import MAX_MOVES
from games.engine.files import MAX_RECORD_CHARS
from tests.games.engine.records import ALL_FOURS, KLONDIKE

ROOT = Path(__file__).parents[2]
REPLAY = [sys.executable, str(ROOT / "manage.py"), "replay"]
GOOD = json.dumps(KLONDIKE)
# Only so that a command that hangs fails the test.
PATIENCE = 60


@pytest.fixture(autouse=True)
def _as_from_a_shell(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def replay(file="-", text="", **options):
    return subprocess.run(
        [*REPLAY, file], input=text, capture_output=True, text=True, timeout=PATIENCE, **options
    )


def answers(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize(
    ("game", "count"), [("klondike", 200), ("allfours", 200), ("allfours-two", 108)]
)
def test_every_record_with_a_known_answer_gets_it(game, count):
    def comparable(answer):
        return {**answer, "legal": sorted(answer.get("legal", [])), "error": None}

    file = ROOT / "tests" / "cases" / f"{game}-replays.jsonl"
    expected = [json.loads(line)["expect"] for line in file.read_text().splitlines()]
    assert len(expected) == count
    assert [*map(comparable, answers(replay(file)))] == [*map(comparable, expected)]


def test_a_pretty_printed_record_saved_on_windows_gets_one_line_and_exit_status_0(tmp_path):
    file = tmp_path / "my game.json"
    file.write_text(json.dumps(ALL_FOURS, indent=2), encoding="utf-16", newline="\r\n")
    run = replay(file)
    assert (run.returncode, run.stderr) == (0, "")
    assert [(answer["ok"], answer["turn"]) for answer in answers(run)] == [(True, 2)]


def test_bad_records_get_errors_the_rest_get_answers_and_the_exit_status_is_1():
    illegal = json.dumps({**KLONDIKE, "moves": ["draw", "redo"]})
    run = replay(text="\n".join([GOOD[:11], illegal, "{}", GOOD]))
    *errors, last = answers(run)
    assert errors == [
        {"ok": False, "error": "The record is cut short at line 1."},
        {"ok": False, "error": 'Move 2, "redo": There is nothing to redo.', "move": 2},
        {"ok": False, "error": 'The record has no "game".'},
    ]
    assert (last["ok"], run.returncode, run.stderr) == (True, 1, "")


def test_standard_input_is_answered_line_by_line_as_it_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    layout = (ROOT / "tests/cases/deals/titled.txt").read_text().strip()
    conversation = [("hello", False), ("24", True), (layout, True), (GOOD, True)]
    conversation += [('{"game": "klondike",', False), ("[", False), ("hello", False), (GOOD, True)]
    with ThreadPoolExecutor(1) as reader, subprocess.Popen([*REPLAY, "-"], **pipes) as process:
        try:
            for line, ok in conversation:
                print(line, file=process.stdin, flush=True)
                answer = reader.submit(process.stdout.readline).result(PATIENCE)
                assert json.loads(answer)["ok"] is ok
        finally:
            process.kill()


def test_records_past_the_limits_are_refused_unplayed():
    lines = [
        "[" * 500_000,
        json.dumps({**KLONDIKE, "note": "x" * 10 * MAX_RECORD_CHARS}),
        json.dumps({**KLONDIKE, "moves": ["nonsense"] * (MAX_MOVES + 1)}),
        GOOD,
    ]
    assert [answer.get("error") for answer in answers(replay(text="\n".join(lines)))] == [
        "JSON may nest at most 20 deep.",
        "A record may be at most 1000000 characters long.",
        "A record may hold at most 10000 moves.",
        None,
    ]


def test_no_database_is_needed_and_no_data_folder_is_made(tmp_path):
    settings = {"CARDSITE_DATA": str(tmp_path / "data"), "DATABASE_URL": "no database"}
    run = replay(text=GOOD, cwd=tmp_path, env=os.environ | settings)
    assert (run.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize(
    ("file", "words"),
    [("missing.json", "Cannot read missing.json"), ("-", "There is no record in the input.")],
)
def test_having_nothing_to_read_is_an_error_without_a_traceback(file, words):
    run = replay(file)
    assert (run.returncode, run.stdout) == (1, "")
    assert words in run.stderr
    assert "Traceback" not in run.stderr
