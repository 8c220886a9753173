"""Names in a board's sentences, and tables of other sizes."""

from accounts.models import User
from games.allfours.display.board import board_for, render_board
from games.allfours.display.fragments import sides_for
from games.allfours.display.narration import Narrator
from games.engine.allfours.rules import Rules
from tests.games.allfours.tables import reread, seen_by, started_table, waiting_table
from tests.games.boards import Board

ARABIC = "\u0633\u0644\u0645\u0649"


def test_a_name_that_runs_the_other_way_is_isolated_in_every_sentence(four):
    User.objects.filter(pk=four[0].pk).update(username=ARABIC)
    board = seen_by(four[1], started_table(four))
    assert board.text(".prompt") == f"\u2068{ARABIC}\u2069 may stand or beg."
    assert board.text("[data-seat='0'] bdi") == ARABIC
    assert board.text(".story").startswith("dee dealt.")


def test_two_players_face_each_other_and_each_is_a_team():
    assert sides_for((0, 1)) == ("south", "north")
    assert [Narrator(("ann", "bob"), None, "en").team(team) for team in (0, 1)] == ["ann", "bob"]


def test_a_waiting_room_has_as_many_seats_as_its_rules(ann, monkeypatch):
    table = waiting_table(ann)
    monkeypatch.setattr(Rules, "seats", (0, 1))
    board = Board(render_board(board_for(reread(table), ann)))
    assert [chair["class"][1] for chair in board.form.select(".chair")] == ["south", "north"]
    assert board.text(".prompt") == "Waiting for 1 more player"
