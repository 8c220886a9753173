"""Runs the real command, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.ai.allfours.bots import Level, choose
from games.engine.allfours.record import Record
from games.engine.allfours.sight import sight_of
from games.engine.klondike.aids import finishing_line
from games.engine.klondike.record import Record as KlondikeRecord
from games.engine.klondike.rules import PRESETS
from tests.games.engine.positions import stacked
from tests.games.engine.records import FOR_TWO
from tests.games.klondike.dealt import CLEAR_COLUMNS, EASY_PACK

MANAGE = Path(__file__).parents[2] / "manage.py"


def record(moves="", kick="9S", score=(0, 0), **hands):
    pack = [str(card) for card in stacked(kick, **hands)]
    return {
        "game": "allfours",
        "dealer": 3,
        "score": score,
        "packs": [pack],
        "moves": moves.split(),
    }


def advise(records, *options, **settings):
    return subprocess.run(
        [sys.executable, MANAGE, "advise", "-", *options],
        input="\n".join(map(json.dumps, records)),
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=60,
    )


def answers(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize("level", Level)
def test_it_answers_as_that_bot_would_with_no_database(level, tmp_path):
    nowhere = tmp_path / "no such folder" / "db.sqlite3"
    records = [record(moves, south="AS 4S 7H 8D TC 2C") for moves in ("", "beg", "stand")]
    records += [FOR_TWO | {"moves": moves} for moves in ([], ["beg"], ["beg", "run"])]
    run = advise(records, "--level", level, "--seed", "-3", DATABASE_URL=f"sqlite:///{nowhere}")
    games = [Record.parse(json.loads(json.dumps(each))).replay() for each in records]
    moves = [choose(sight_of(game, game.turn), level, -3) for game in games]
    assert answers(run) == [{"ok": True, "move": str(move)} for move in moves]
    assert (run.returncode, run.stderr) == (0, "")


def test_records_with_nothing_to_advise_get_errors_and_the_rest_get_answers():
    won_by_the_kick = record(kick="JS", score=(0, 13))
    run = advise([won_by_the_kick, {**record(), "packs": []}, record("give"), record()])
    *errors, last = answers(run)
    assert [error["error"] for error in errors] == [
        "This game is over, so there is no move to advise.",
        "A deal is due, but the record has no pack left.",
        'Move 1, "give": Trumps are not settled yet: stand or beg.',
    ]
    assert (last["ok"], run.returncode, run.stderr) == (True, 1, "")


def test_a_klondike_record_gets_the_coachs_move_or_none():
    won = KlondikeRecord(PRESETS["relaxed-1"], EASY_PACK, tuple(CLEAR_COLUMNS.split()))
    won = won.to_json() | {"moves": [*won.moves, *map(str, finishing_line(won.replay()))]}
    run = advise([won | {"moves": ["AS>F", "AH>F"]}, won], "--seed", "1")
    assert answers(run) == [{"ok": True, "move": "AD>F"}, {"ok": True, "move": None}]


def test_an_unknown_level_is_refused_with_the_known_ones():
    run = advise([record()], "--level", "master")
    assert (run.returncode, run.stdout) == (2, "")
    assert all(level in run.stderr for level in Level)
