"""Long corrections go in steps. Games end between them, and any step may be the last."""

from random import Random
from unittest import mock

import pytest
from django.db.models import Count

from games import store
from games.leaderboard.counting import backlog, bands, places, recounting, standings
from games.leaderboard.models import Census, Rebuild, StaleListing, StalePlayer, Standing
from games.leaderboard.rating import ratings
from tests.games.leaderboard.results import (
    all_fours,
    assert_a_rebuild_changes_nothing,
    board_sizes,
    figures,
    klondike,
    players,
)


@pytest.fixture(autouse=True)
def _tiny_steps(monkeypatch):
    monkeypatch.setattr(backlog, "STEP_SECONDS", 0)
    monkeypatch.setattr(backlog, "REST_SECONDS", 0)
    monkeypatch.setattr(bands, "WIDEST", 4)
    monkeypatch.setattr(ratings, "GAMES_AT_A_TIME", 7)
    monkeypatch.setattr(recounting, "PLAYERS_AT_A_TIME", 3)
    monkeypatch.setattr(recounting, "RESULTS_AT_A_TIME", 2)


def assert_ranks_agree_with_rows():
    listed = Standing.objects.filter(listed=True)
    assert board_sizes() == dict(listed.values_list("board").annotate(Count("pk")))
    board = "rating///all/"
    marks = [(board, row.key) for row in listed.filter(board=board).order_by("key")]
    assert places.rows_ahead(marks, places.bands_of([board])) == list(range(len(marks)))
    return len(marks)


def test_games_end_between_the_steps_of_voids_and_a_rebuild_and_boards_stay_whole(db):
    chance, field = Random(3), players(6)

    def play():
        a, b, c, d = chance.sample(field, 4)
        return all_fours((a, b), (c, d))

    games = [play() for _ in range(7)]
    store.set_void(games[0].pk, True, wait=False)
    backlog.start_rebuild(Rebuild.Part)
    between = [play, lambda: store.set_void(games[2].pk, True, wait=False), play]
    between += [lambda: store.set_void(games[0].pk, False, wait=False), play]
    steps = 0
    while backlog.is_waiting():
        backlog.Worker().take_a_step(lambda: True)  # A new one each time, as after a crash.
        assert assert_ranks_agree_with_rows() == 6
        steps += 1
        if between and steps % 8 == 2:
            between.pop(0)()
    assert not between
    assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize("meanwhile", ["a game", "a void", "a deletion"])
def test_what_happens_while_a_long_history_is_added_up_is_not_lost(four, meanwhile):
    ann, bob, _cal, _dee = four
    all_fours(four[:2], four[2:])
    games = [klondike(ann) for _ in range(3)]
    StalePlayer.mark([ann.pk])
    happenings = {
        "a game": lambda: klondike(ann, seconds=50),
        "a void": lambda: store.set_void(games[0].pk, True, wait=False),
        "a deletion": bob.delete,
    }
    recounting.count_next(happenings[meanwhile])
    assert backlog.is_waiting() == (meanwhile == "a void")
    backlog.work_off()
    assert_a_rebuild_changes_nothing()


def test_a_rebuild_mends_a_census(four):
    all_fours(four[:2], four[2:])
    before = figures()
    Census.objects.update(bands=[[0, 99]])
    Census.objects.create(board="of nobody", bands=[[0, 1]])
    standings.rebuild()
    assert figures() == before


def test_the_server_takes_up_what_was_left(ann):
    games = [klondike(ann) for _ in range(3)]
    store.set_void(games[0].pk, True, wait=False)
    with mock.patch.object(backlog.COUNTERS, "start") as start:
        assert not store.catch_up(0)
        backlog.resume()
    handed_over, found_by_the_chore = (call.args[1] for call in start.call_args_list)
    assert handed_over is found_by_the_chore
    found_by_the_chore()
    assert not backlog.is_waiting()
    assert_a_rebuild_changes_nothing()


def test_the_server_finishes_unlisting_a_player(four, django_capture_on_commit_callbacks):
    all_fours(four[:2], four[2:])
    ann = four[0]
    ann.is_listed = False
    with django_capture_on_commit_callbacks():  # They are never run, as after a crash.
        ann.save(update_fields=["is_listed"])
    assert Standing.objects.filter(user=ann, listed=True).exists()
    standings.finish_relisting()
    assert not Standing.objects.filter(user=ann, listed=True).exists()
    assert not StaleListing.objects.exists()
    assert_a_rebuild_changes_nothing()


def test_the_server_leaves_the_backlog_to_a_command_that_is_at_it(db):
    server, command = backlog.Worker(), backlog.Worker()
    command.sign_in()
    assert server.is_relieved()
    assert not command.is_relieved()
    command.sign_out()
    assert not server.is_relieved()


@pytest.mark.parametrize("seconds", [0, 60])
def test_staff_are_told_if_the_ratings_have_yet_to_follow(admin_client, four, seconds):
    game = all_fours(four[:2], four[2:])
    with (
        mock.patch("games.admin._SECONDS_TO_COUNT", seconds),
        mock.patch.object(backlog, "COUNTERS"),
    ):
        url = f"/admin/games/game/{game.pk}/do/void/"
        page = admin_client.post(url, {"reason": "Cheating"}, follow=True).text
    assert "Void the result: done." in page
    assert ("will follow shortly" in page) == backlog.is_waiting() == (not seconds)
