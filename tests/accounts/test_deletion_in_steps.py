"""A deletion takes effect at once, and the server finishes whatever is left of it."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from unittest import mock

import pytest
from django.apps import apps
from django.db import transaction
from django.utils import timezone

from accounts import deletion, sanctions, steps
from accounts.current_player import hold_players
from accounts.models import Deletion, Sanction, User
from accounts.refusals import Refused
from cardsite import wiring
from games import cleanup, player_data
from games.allfours.models import ChatLine
from games.models import Game
from tests.accounts.visitors import PASSWORD, browser_of, logged_in_as, sign_up, text_of
from tests.games.allfours.tables import started_table, waiting_table, won_by
from tests.games.klondike.dealt import easy_game


class Crash(Exception):
    pass


def crashing_after(allowed):
    real, taken = steps.step, count()

    @contextmanager
    def step(*args):
        if next(taken) == allowed:
            raise Crash
        with real(*args):
            yield

    return mock.patch.object(steps, "step", step)


def census():
    return {model: model.objects.count() for model in apps.get_models()}


@pytest.fixture
def everyone_is_heavy(monkeypatch):
    monkeypatch.setattr(player_data, "MOST_ERASED_AT_ONCE", 0)


def test_a_crash_before_any_step_ends_as_if_there_had_been_none(four):
    ann = four[0]
    table = started_table(four)
    won_by(0, table)
    ChatLine.objects.create(table=table, author=ann, text="Well played")
    easy_game(ann)
    started_table([ann])
    waiting_table(ann)
    outcomes = []
    for allowed in count(1):
        with transaction.atomic():
            try:
                with crashing_after(allowed):
                    deletion.delete_user(User.objects.get(pk=ann.pk))
            except Crash:
                left = User.objects.get(pk=ann.pk)
                assert (left.is_active, left.display_name) == (False, "Someone")
                assert not deletion.due().exists()
                Deletion.objects.update(due_at=timezone.now())
                deletion.finish_those_due()
                outcomes.append(census())
                transaction.set_rollback(True)
            else:
                break
    assert len(outcomes) > 5
    assert all(outcome == census() for outcome in outcomes)
    assert (User.objects.count(), Game.objects.count()) == (3, 1)


def test_a_heavy_player_is_gone_at_once_and_cleared_later(four, everyone_is_heavy, monkeypatch):
    ann, bob, *_ = four
    table = started_table(four)
    client, other_tab = browser_of(ann), browser_of(ann)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not logged_in_as(other_tab)
    assert other_tab.get("/players/ann/").status_code == 404
    words = text_of(browser_of(bob).get(table.get_absolute_url())).split()
    assert "Someone" in words
    assert "ann" not in words
    sign_up(client, "ann")
    assert logged_in_as(client) == "ann"
    assert User.objects.count() == 5
    monkeypatch.setattr(cleanup.SWEEPERS, "start", lambda key, job: job())
    cleanup.finish_deletions()
    assert User.objects.count() == 4
    assert cleanup.finish_deletions in wiring.CHORES


def test_no_sanction_brings_back_someone_deleted_by_an_owner(
    ann, admin_user, admin_client, everyone_is_heavy
):
    easy_game(ann)
    sanctions.impose(admin_user, ann, Sanction.Kind.SUSPEND, "Rude", timedelta(seconds=-1))
    page = f"/admin/accounts/user/{ann.pk}/"
    admin_client.post(f"{page}do/erase/", {"reason": "Asked"})
    sanctions.end_expired()
    assert not deletion.due().get().user.is_active
    assert admin_client.get(f"{page}do/reset/").status_code == 404
    with pytest.raises(Refused, match="deleted"):
        sanctions.impose(admin_user, ann, Sanction.Kind.BAN, "Rude")


@pytest.mark.django_db
def test_nothing_is_dealt_to_a_guest_who_is_half_deleted():
    guest = User.create_guest()
    with crashing_after(1), pytest.raises(Crash):
        deletion.delete_user(guest)
    with pytest.raises(Refused):
        hold_players([guest.pk])


def test_a_step_leaves_a_gap_outside_its_transaction(transactional_db, monkeypatch):
    for _ in range(5):
        User.create_guest()
    seen = []
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(steps, "time", mock.Mock(monotonic=lambda: 0))
    steps.time.sleep = lambda _: seen.append((User.objects.count(), transaction.get_autocommit()))
    steps.through(User.objects.all(), size=2)
    is_sqlite = steps.connection.vendor == "sqlite"
    assert seen == ([(3, True), (1, True), (0, True)] if is_sqlite else [])
    assert not User.objects.exists()


def test_the_clock_only_starts_a_long_chore(monkeypatch):
    started = []
    monkeypatch.setattr(cleanup.TIDIERS, "start", lambda key, job: started.append(job))
    next(chore for chore in wiring.CHORES if chore.__name__ == "forget_old_chat")()
    assert [job.__name__ for job in started] == ["forget_old_chat"]
