"""The one write path."""

from functools import partial

import pytest
from django.db import connection

from accounts.current_player import merge_guest
from accounts.models import User
from accounts.refusals import NotAllowed
from games import store
from games.allfours.play.referee import REFEREE as ALL_FOURS
from games.klondike.play import moving
from games.klondike.play.referee import REFEREE as KLONDIKE
from games.models import Game
from games.referee import Entry
from tests.accounts.visitors import browser_of
from tests.games.allfours.tables import played_out, started_table
from tests.games.boards import HTMX, Board
from tests.games.klondike.dealt import easy_game, make_moves, won_game
from tests.games.racing import race


def stored(game):
    return Game.objects.values().get(pk=game.pk), store.log_of(game)


def test_a_move_is_logged_and_raises_the_version(ann):
    game = make_moves(ann, easy_game(ann), "draw AS>F")
    assert store.log_of(game) == [Entry(0, "draw"), Entry(0, "AS>F")]
    assert Game.objects.get().version == game.version == 2


@pytest.mark.parametrize(
    ("version", "move", "refusal"),
    [
        (0, "draw", store.Repeated),
        (0, "AS>F", store.Stale),
        (7, "draw", store.Stale),
        (1, "KS>F", store.Illegal),
    ],
)
def test_a_refused_move_changes_nothing(ann, version, move, refusal):
    game = make_moves(ann, easy_game(ann), "draw")
    before = stored(game)
    with pytest.raises(refusal) as refused:
        store.play(KLONDIKE, game, version, Entry(0, move))
    assert refused.type is refusal
    assert stored(game) == before
    assert game.version == 1


def test_a_move_on_a_game_that_changed_since_it_was_read_is_stale(ann):
    game = easy_game(ann)
    make_moves(ann, Game.objects.get(), "draw")
    with pytest.raises(store.Stale):
        make_moves(ann, game, "AS>F")
    assert store.log_of(game) == [Entry(0, "draw")]


def test_racing_requests_make_one_move_and_the_losers_get_its_board(transactional_db, ann):
    game = easy_game(ann)
    url = game.get_absolute_url()
    tabs = [
        partial(browser_of(ann).post, url, {"version": 0, "move": move}, headers=HTMX)
        for move in ("draw", "draw", "AS>F", "AH>F")
    ]
    answers = race(*tabs)
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert len(store.log_of(game)) == 1
    boards = [Board(answer.text) for answer in answers]
    assert all((b.version, b.cards()) == (1, boards[0].cards()) for b in boards)


def test_racing_ends_write_one_result(transactional_db, ann):
    game = easy_game(ann)
    race(*[partial(moving.give_up, ann, Game.objects.get()) for _ in range(3)])
    assert game.results.count() == game.log.count() == 1


def test_a_won_game_keeps_its_one_result(ann):
    game = won_game(ann)
    moving.give_up(ann, game)
    with pytest.raises(store.Illegal, match="This game is over"):
        make_moves(ann, game, "undo")
    assert [result.won for result in game.results.all()] == [True]


def test_a_klondike_log_gives_the_snapshot(ann):
    game = make_moves(ann, easy_game(ann), "draw draw AS>F undo undo redo AH>F")
    assert KLONDIKE.dump(store.replay_log(KLONDIKE, game)) == Game.objects.get().snapshot
    make_moves(ann, game, "draw", auto_play=True)
    assert game.is_over
    assert KLONDIKE.dump(store.replay_log(KLONDIKE, game)) == Game.objects.get().snapshot


def test_an_all_fours_log_gives_the_snapshot(ann):
    game = played_out(started_table([ann], {"target": 7}), [ann]).game
    assert ALL_FOURS.dump(store.replay_log(ALL_FOURS, game)) == game.snapshot
    assert list(game.log.values_list("number", flat=True)) == list(range(1, game.version + 1))


def test_a_guest_who_logs_in_during_the_last_move_gets_its_result(ann):
    guest = User.create_guest()
    easy_game(guest)
    game = Game.objects.get()
    assert game.seating[0].user == guest
    merge_guest(User.objects.get(pk=guest.pk), ann)
    moving.give_up(guest, game)
    assert game.results.get().user_id == ann.pk


def test_only_a_games_active_players_can_move(ann, bob):
    game = easy_game(ann)
    ann.is_active = False
    for outsider in (None, bob, ann):
        with pytest.raises(NotAllowed):
            make_moves(outsider, game, "draw")
    assert store.log_of(game) == []


def test_fifty_threads_write_at_once_with_no_lock_error(transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has one writer at a time.")
    guests = [User.create_guest() for _ in range(50)]
    race(*(partial(make_moves, guest, easy_game(guest), "draw AS>F draw") for guest in guests))
    assert [game.version for game in Game.objects.all()] == [3] * 50
