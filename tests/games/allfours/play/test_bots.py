"""Bots at a table."""

from unittest import mock

import pytest

from games import store
from games.ai.allfours import bots
from games.ai.allfours.bots import Level
from games.allfours.play import actions
from games.engine.allfours.moves import Call
from games.models import Result
from tests.games.allfours.tables import ask, reread, run_out_the_clock, started_table, won_by


@pytest.fixture
def table(ann):
    """An expert has been begged."""
    table = started_table([ann], level=Level.EXPERT)
    actions.move(ann, table, 1, Call.BEG)
    return table


@pytest.fixture
def levels():
    """Those that have been asked for a move."""
    asked, choose = [], bots.choose
    with mock.patch.object(bots, "choose", lambda *args: asked.append(args[1]) or choose(*args)):
        yield asked


def test_an_expert_thinks_in_its_crew(table, experts, levels):
    run_out_the_clock()
    assert (levels, experts.thoughts, reread(table).game.version) == ([Level.EXPERT], 1, 3)


def test_club_moves_when_the_crew_is_busy(table, experts, levels):
    experts.is_busy = True
    run_out_the_clock()
    assert (levels, reread(table).game.version) == ([Level.CLUB], 3)


def test_club_moves_when_the_expert_fails(table, levels):
    with mock.patch("games.allfours.play.auto_moves.EXPERTS.compute", side_effect=MemoryError):
        run_out_the_clock()
    assert (levels, reread(table).game.version) == ([Level.CLUB], 3)


def test_club_moves_when_the_expert_is_late_and_the_late_move_is_dropped(table, experts, levels):
    experts.is_holding = True
    run_out_the_clock()
    assert reread(table).game.version == 2
    run_out_the_clock()
    experts.catch_up()
    assert (levels, len(store.log_of(table.game))) == ([Level.CLUB, Level.EXPERT], 3)


@pytest.mark.parametrize(
    ("level", "takes_a_hint", "counts"),
    [(Level.EXPERT, False, True), (Level.EXPERT, True, False), (Level.CLUB, False, False)],
)
def test_only_unaided_games_count_against_experts(ann, level, takes_a_hint, counts):
    table = started_table([ann], level=level)
    if takes_a_hint:
        ask(ann, table, do="hint")
    won_by(0, table)
    assert Result.objects.get().details["against_experts"] is counts
