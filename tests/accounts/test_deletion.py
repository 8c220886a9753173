"""Deleting an account, and clearing old guests away."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.utils import timezone

from accounts.deletion import delete_user
from accounts.models import User
from cardsite import wiring
from games import cleanup
from games.allfours.models import Chair, ChatLine, Table
from games.allfours.table import seating
from games.allfours.talk import chat
from games.klondike.contests import challenges
from games.models import Game, Result
from tests.accounts.visitors import PASSWORD, browser_of, logged_in_as, sign_up, text_of
from tests.games.allfours.tables import (
    played_out,
    reread,
    set_score,
    sitters,
    started_table,
    waiting_table,
    won_by,
)
from tests.games.klondike.dealt import easy_game, won_game

DELETE = "/accounts/delete/"
NEW_GAME = ("/klondike/new/", {"rules": "classic-1"})


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_deleting_takes_the_password_and_frees_the_name(ann):
    client = browser_of(ann)
    won_game(ann)
    started_table([ann])
    waiting_table(ann)
    assert "Incorrect password" in text_of(client.post(DELETE, {"password": "wrong"}))
    assert "has been deleted" in text_of(client.post(DELETE, {"password": PASSWORD}, follow=True))
    assert not any(model.objects.exists() for model in (User, Game, Result, Table))
    sign_up(client, "ann")
    assert logged_in_as(client) == "ann"


def test_a_game_with_others_stays_whole_without_the_name(four):
    ann, bob, *_ = four
    table = started_table(four)
    set_score(table, 13, 13)
    table = played_out(table, four)
    chat.say(ann, table, "Well played")
    url, client = table.game.get_absolute_url(), browser_of(bob)
    record = client.get(f"{url}record.json").json()
    delete_user(ann)
    assert client.get(f"{url}record.json").json() == record
    assert (Result.objects.count(), ChatLine.objects.count()) == (4, 0)
    assert reread(table).host == bob
    for page in (url, table.get_absolute_url()):
        words = text_of(client.get(page)).split()
        assert "Someone" in words
        assert "ann" not in words


def test_a_game_outlives_the_last_of_its_players_since_ratings_rest_on_it(four):
    won_by(0, started_table(four))
    entrants = {user.pk for user in four}
    for user in four:
        delete_user(user)
    assert set(Result.objects.values_list("entrant", flat=True)) == entrants


def test_a_bot_finishes_a_game_that_is_under_way(four):
    table = started_table(four)
    set_score(table, 13, 13)
    delete_user(four[0])
    results = played_out(table, four).game.results.order_by("seat")
    assert [result.details["abandoned"] for result in results] == [True, False, False, False]
    assert [result.user for result in results] == [None, *four[1:]]


def test_a_waiting_table_passes_to_another_player(ann, bob):
    table = waiting_table(ann)
    seating.sit(bob, table, 1)
    delete_user(ann)
    assert (reread(table).host, sitters(table)) == (bob, {1: "bob"})


def test_a_challenge_that_was_answered_stays(ann, bob):
    challenge = challenges.issue(ann, won_game(ann))
    challenges.accept(bob, challenge)
    challenges.issue(ann, won_game(ann))
    delete_user(ann)
    assert "Someone challenges you" in text_of(browser_of(bob).get(challenge.get_absolute_url()))
    assert Game.objects.count() == 2


def test_staff_cannot_delete_themselves(admin_client):
    assert "taken off the staff" in text_of(admin_client.post(DELETE, {"password": "password"}))
    assert User.objects.exists()


@pytest.mark.django_db
def test_a_guest_needs_no_password(client):
    client.post(*NEW_GAME)
    client.post(DELETE)
    assert User.objects.count() == Game.objects.count() == 0


def test_old_guests_their_games_and_expired_sessions_are_swept(ann):
    old, recent = User.create_guest(), User.create_guest()
    started_table([old])
    kept = {easy_game(player).pk for player in (recent, ann)}
    won_game(old)
    browser_of(ann)
    Session.objects.update(expire_date=days_ago(1))
    User.objects.update(last_login=days_ago(91))
    User.objects.filter(pk=recent.pk).update(last_login=days_ago(89))
    cleanup.sweep()
    assert set(User.objects.all()) == {ann, recent}
    assert set(Game.objects.values_list("pk", flat=True)) == kept
    assert Table.objects.count() == Session.objects.count() == 0


@pytest.mark.django_db
def test_a_guest_who_deals_again_is_kept_for_longer(client):
    client.post(*NEW_GAME)
    User.objects.update(last_login=days_ago(89))
    Session.objects.update(expire_date=days_ago(-1))
    client.post(*NEW_GAME)
    assert User.objects.get().last_login > days_ago(1)
    assert Session.objects.get().expire_date > days_ago(-89)


def test_the_clock_starts_one_sweep_an_hour(monkeypatch):
    started = []
    monkeypatch.setattr(cleanup.SWEEPERS, "start", lambda key, job: started.append(job))
    cleanup.sweep_if_due()
    cleanup.sweep_if_due()
    assert started == [cleanup.sweep]
    assert cleanup.sweep_if_due in wiring.CHORES


def test_a_seat_taken_during_the_deletion_does_not_stop_it(transactional_db, ann, bob):
    table, bobs_id = waiting_table(ann), bob.pk

    def sit_down_too_late_to_be_seen(**signal):
        post_delete.disconnect(sit_down_too_late_to_be_seen, sender=User)
        Chair.objects.create(table=table, number=3, user_id=bobs_id)

    post_delete.connect(sit_down_too_late_to_be_seen, sender=User)
    delete_user(bob)
    assert list(User.objects.all()) == [ann]
