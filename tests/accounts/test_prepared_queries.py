"""A prepared query gives just what the ORM does."""

from datetime import timedelta

from django.utils import timezone

from accounts.prepared_queries import Prepared
from games.allfours.models import Table
from games.models import Game, Seat
from tests.games.allfours.tables import started_table, waiting_table


def contents(row):
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def test_rows_and_their_relations_are_the_orms(ann, django_assert_num_queries):
    tables = Table.objects.select_related("game")
    find = Prepared(lambda name: tables.filter(closed_at=None, rated__in=[0, 1], public_id=name))
    for table in (started_table([ann]), waiting_table(ann)):
        expected = tables.get(pk=table.pk)
        with django_assert_num_queries(1):
            [found] = find(table.public_id)
            assert contents(found) == contents(expected)
            assert contents(found.game) == contents(expected.game)
    assert find("' OR 1=1 --") == []


def test_fields_that_were_left_out_are_fetched_when_wanted(ann):
    game = started_table([ann]).game
    assert game.seating == list(Seat.objects.filter(game=game))
    assert game.seating[0].user.date_joined == ann.date_joined


def test_the_blank_can_be_a_time(ann):
    game = started_table([ann]).game
    started_by = Prepared(lambda time: Game.objects.filter(started_at__lte=time))
    assert started_by(game.started_at - timedelta(microseconds=1)) == []
    assert started_by(timezone.now()) == [game]


def test_several_blanks_and_plain_rows(ann):
    game = started_table([ann]).game

    def seats(game_id, below):
        rows = Seat.objects.filter(number__lt=below, game__id=game_id)
        return rows.values_list("game__started_at", "number", "user__is_guest", "game__rules")

    assert Prepared(seats)(game.pk, 2) == list(seats(game.pk, 2)) != []
