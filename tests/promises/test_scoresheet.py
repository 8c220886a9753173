"""`Table.scoresheet` was a column, and can still be written like one."""

from games.allfours.models import Line, Match, Table
from tests.games.allfours.tables import reread, run_out_the_clock, started_table, won_by


def test_a_scoresheet_that_is_saved_counts_towards_the_match(four):
    earlier, table = won_by(0, started_table(four)).game, started_table(four, best_of=3)
    table.scoresheet = [[earlier.public_id, 0, [14, 3], [1, 0]]]
    assert reread(table).scoresheet == []
    table.save(update_fields=["scoresheet"])
    assert reread(table).scoresheet == [Line(earlier.public_id, 0, (14, 3), (1, 0))]
    assert won_by(0, table).match.winner == 0


def test_a_table_can_be_made_with_one(four):
    earlier = won_by(0, started_table(four)).game
    lines = [Line(earlier.public_id, 0, (14, 3), (1, 0))]
    table = Table.objects.create(rules={}, best_of=3, scoresheet=lines)
    assert reread(table).scoresheet == lines


def test_clearing_it_for_a_rematch_leaves_the_finished_match_whole(four):
    table = won_by(0, started_table(four, best_of=3))
    run_out_the_clock()
    table = won_by(0, table)
    table.game, table.scoresheet = None, []
    table.save()
    assert (reread(table).scoresheet, Match.objects.get().games.count()) == ([], 2)
