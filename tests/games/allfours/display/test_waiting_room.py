"""The waiting room offers only what will be allowed, and says who is awaited."""

from games.allfours.models import Table
from games.allfours.table import lobby, seating
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from tests.games.allfours.tables import ask, reread, seen_by, waiting_table, wander_off, won_by


def test_a_reserved_table_asks_only_whether_its_players_are_ready(four):
    table = seating.open_reserved_table(Choices(Rules()), four)
    board = seen_by(four[0], table)
    assert [button["value"] for button in board.form.select("button")] == ["ready"]
    assert not board.form.has_attr("data-invites")
    seen_by(four[1], table)
    board = ask(four[0], table, do="ready")
    assert board.text(".prompt") == "Waiting for bob, cal and dee"
    assert board.text(".awaited small") == "Not ready yet Not ready yet Not ready yet"
    for player in four[1:]:
        ask(player, table, do="ready")
    assert not seen_by(four[0], won_by(0, table)).values_of("rematch")


def test_partners_are_offered_no_seat_and_hear_when_one_leaves(ann, bob):
    table = lobby.wait_for_partner(ann, Rules())
    assert seen_by(ann, table).values_of("sit") == []
    assert seen_by(bob, table).values_of("sit") == ["2"]
    assert ask(bob, table, sit=2).values_of("sit") == []
    ask(bob, table, free=2)
    seen_by(ann, table)
    board = seen_by(ann, Table.objects.get(closed_at=None))
    assert board.text(".told") == "bob left the table."
    assert board.text(".prompt") == "Waiting for a partner"


def test_start_is_offered_only_while_everyone_is_there(four):
    table = waiting_table(four[0], by_hand=True)
    for number, player in enumerate(four[1:], 1):
        ask(player, table, sit=number)
    stamp = reread(table).stamp
    wander_off(four[2], table)
    board = seen_by(four[0], table)
    assert board.form.select("[value=start][disabled]")
    assert (board.text(".prompt"), board.text(".awaited bdi")) == ("Waiting for cal", "cal")
    assert int(board.form["data-stamp"]) > stamp
    seen_by(four[2], table)
    assert seen_by(four[0], table).form.select(".gold[value=start]:not([disabled])")


def test_the_others_are_told_that_an_absent_host_will_be_replaced(ann, bob):
    table = waiting_table(ann)
    assert not ask(bob, table, sit=1).text(".warned")
    wander_off(ann, table)
    assert "ann is away. After a minute" in seen_by(bob, table).text(".warned")


def test_nobody_is_told_to_sit_again_once_they_have(ann, bob):
    table = waiting_table(ann, rated=False)
    ask(bob, table, sit=1)
    seating.change_choices(ann, table, Choices(Rules(), rated=True))
    assert "must sit again" in seen_by(ann, table).text(".told")
    assert not seen_by(None, table).text(".told")
    assert not ask(bob, table, sit=1).text(".told")
    assert not seen_by(ann, table).text(".told")
