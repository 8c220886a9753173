"""A table that is kept between moves is never different from one read afresh."""

import weakref

import pytest
from django.db import transaction
from django.forms.models import model_to_dict

from accounts.models import User
from games import store
from games.allfours import at_hand
from games.allfours.at_hand import table_at_hand
from games.allfours.coach import coaching
from games.allfours.models import Table
from games.allfours.play import actions
from games.allfours.table import closing, seating
from games.allfours.table.locking import changing
from games.engine.allfours.moves import Call
from tests.games.allfours.tables import reread, started_table, waiting_table, won_by

pytestmark = pytest.mark.usefixtures("transactional_db")


def all_about(table):
    seats = [(s.number, s.bot, s.user_id) for s in table.sitters()]
    users = [(s.user.username, s.user.is_active) for s in table.sitters() if s.user]
    return model_to_dict(table), table.game and model_to_dict(table.game), seats, users


def hand_over(table, ann, bob):
    store.hand_over_games(ann.pk, bob.pk)
    seating.hand_over_tables(ann.pk, bob.pk)


CHANGES = {
    "a move": lambda table, ann, bob: actions.move(ann, table, 1, Call.STAND),
    "a deadline": lambda table, *_: store.reschedule(table.game, 5),
    "a hint": lambda table, ann, bob: coaching.ask_for_hint(ann, table),
    "closing": lambda table, ann, bob: closing.close_as_host(ann, table),
    "the end": lambda table, *_: won_by(0, table),
    "a ban": lambda *_: User.objects.update(is_active=False),
    "a new name": lambda table, ann, bob: User.objects.filter(pk=ann.pk).update(username="anne"),
    "a deleted player": lambda table, ann, bob: ann.delete(),
    "a guest's log-in": hand_over,
}


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_is_seen(change, ann, bob):
    table = started_table([ann])
    before = all_about(table_at_hand(public_id=table.public_id))
    CHANGES[change](table, ann, bob)
    for lookup in ({"public_id": table.public_id}, {"game__id": table.game_id}) * 2:
        assert all_about(table_at_hand(**lookup)) == all_about(reread(table)) != before


def test_after_a_move_it_takes_one_query(four, django_assert_num_queries):
    table = started_table(four)
    actions.move(four[0], table_at_hand(public_id=table.public_id), 1, Call.STAND)
    with django_assert_num_queries(1):
        kept = table_at_hand(public_id=table.public_id)
        assert (kept.game.version, kept.game.seating[1].user.username) == (2, "bob")


def test_each_reader_has_a_game_of_their_own(four):
    table = started_table(four)
    mine, yours = (table_at_hand(public_id=table.public_id) for _ in range(2))
    actions.move(four[0], mine, 1, Call.STAND)
    assert (mine.game.version, yours.game.version) == (2, 1)
    assert (mine.game.table.stamp, yours.game.table.stamp) == (mine.stamp, yours.stamp)


def test_what_was_rolled_back_is_not_kept(four):
    table = started_table(four)
    with store.writing():
        with changing(table) as current:
            current.spectators = False
        assert not table_at_hand(public_id=table.public_id).spectators
        transaction.set_rollback(True)
    with changing(table):
        pass
    assert table_at_hand(public_id=table.public_id).spectators


def test_a_table_with_no_game_is_read_and_one_that_is_gone_is_not(ann):
    table = waiting_table(ann)
    assert table_at_hand(public_id=table.public_id) == table
    with pytest.raises(Table.DoesNotExist):
        table_at_hand(public_id="nothing")


def test_only_so_many_are_kept(ann, monkeypatch):
    monkeypatch.setattr(at_hand, "_kept", {})
    monkeypatch.setattr(at_hand, "MOST_KEPT", 2)
    played = [table_at_hand(public_id=started_table([ann]).public_id) for _ in range(3)]
    assert list(at_hand._kept) == [table.pk for table in played[1:]]


def test_a_copy_is_freed_without_the_garbage_collector(ann):
    public_id = started_table([ann]).public_id
    table_at_hand(public_id=public_id)
    game = table_at_hand(public_id=public_id).game
    game.version += 1
    assert game.table.stamp == game.table.revision + game.version
    watched = weakref.ref(game)
    del game
    assert watched() is None
