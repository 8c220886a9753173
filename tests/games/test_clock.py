from datetime import timedelta
from functools import partial

from django.utils import timezone

from cardsite import wiring
from games import clock
from games.allfours.play import actions
from games.allfours.table import deadlines
from games.engine.allfours.moves import Call
from games.models import Game
from tests.games.allfours.tables import make_due, reread, started_table
from tests.games.racing import race


def begged_of_a_bot(player):
    """A game at version 2, in which a bot must answer."""
    table = started_table([player])
    actions.move(player, table, 1, Call.BEG)
    return table


def version_of(table):
    return reread(table).game.version


def test_a_game_that_waits_for_a_person_has_no_deadline(ann):
    started_table([ann])
    assert clock.tick(wiring.DUE) is None


def test_a_bot_waits_out_its_pause(ann, settings):
    settings.PACE = 1000
    table = begged_of_a_bot(ann)
    assert clock.tick(wiring.DUE) == table.game.moved_at + timedelta(seconds=1600)
    assert version_of(table) == 2


def test_a_bot_moves_once_when_its_time_comes(ann, settings):
    settings.PACE = 1000
    table = begged_of_a_bot(ann)
    make_due()
    clock.tick(wiring.DUE)
    clock.tick(wiring.DUE)
    assert version_of(table) == 3


def test_a_turn_that_was_taken_since_the_clock_looked_is_not_taken_again(ann):
    table = begged_of_a_bot(ann)
    seen = Game.objects.get()
    deadlines.take_due_turn(seen)
    deadlines.take_due_turn(seen)
    assert version_of(table) == 3


def test_two_clocks_take_a_turn_once(transactional_db, ann, caplog):
    table = begged_of_a_bot(ann)
    make_due()
    race(partial(clock.tick, wiring.DUE), partial(clock.tick, wiring.DUE))
    assert version_of(table) == table.game.log.count() == 3
    assert caplog.text == ""


def test_a_broken_game_is_put_off_and_holds_up_no_other(ann, bob, caplog):
    broken, sound = begged_of_a_bot(ann), begged_of_a_bot(bob)
    make_due()
    long_ago = timezone.now() - timedelta(days=1)
    Game.objects.filter(pk=broken.game.pk).update(snapshot={}, due_at=long_ago)
    before = timezone.now()
    clock.tick(wiring.DUE)
    assert (version_of(broken), version_of(sound)) == (2, 3)
    assert reread(broken).game.due_at >= before + clock.RETRY
    assert broken.game.public_id in caplog.text
