"""Numba is loaded by workers alone, and the compiling is done ahead."""

import subprocess
import sys

from cardsite import wiring
from games import workers
from games.klondike.solving import compiling_ahead

SERVER = """
import sys
import cardsite.asgi, cardsite.urls
from games.ai.klondike.coach.advice import Advice, Aim
from games.engine.cards import PACK
from games.engine.klondike.game import Klondike
from games.engine.klondike.recall import recall_of
from games.engine.klondike.rules import Rules
from games.klondike.display import reasons

game = Klondike.deal(Rules(), PACK)
reasons.what_to_do(recall_of(game), Advice((game.legal_moves()[1],), Aim.SAFE))
print("numba" in sys.modules)
"""


def test_a_server_loads_no_numba_even_to_word_the_coachs_advice(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDSITE_DATA", str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", SERVER], text=True).split() == ["False"]


def test_compiling_starts_once_and_not_before_the_second_round_of_chores(monkeypatch):
    started, counts = [], []
    monkeypatch.setattr(workers, "run_aside", started.append)
    compiling_ahead._due.cache_clear()
    compiling_ahead._compile.cache_clear()
    for seconds in (0, 60, 120):
        monkeypatch.setattr(compiling_ahead, "monotonic", lambda now=seconds: now)
        compiling_ahead.compile_if_due()
        counts.append(len(started))
    assert counts == [0, 1, 1]
    assert compiling_ahead.compile_if_due in wiring.CHORES
