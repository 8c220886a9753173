"""What each sanction does to a player, and undoing it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import hooks, sanctions
from accounts.models import Sanction, User
from accounts.refusals import NotAllowed, Refused, Unreadable
from games.allfours.play.referee import REFEREE
from games.allfours.table import seating
from tests.accounts.visitors import browser_of, log_in, logged_in_as, make_user, sign_up, text_of
from tests.games.allfours.tables import (
    reread,
    run_out_the_clock,
    sitters,
    started_table,
    waiting_table,
    won_by,
)

Kind = Sanction.Kind
DAY = timedelta(days=1)


@pytest.fixture
def mod(db):
    return make_user("mo", is_staff=True)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def fresh(user):
    return User.objects.get(pk=user.pk)


def run_out(sanction):
    Sanction.objects.filter(pk=sanction.pk).update(until=timezone.now())


def test_a_muted_player_is_told_at_once_and_cannot_chat_until_it_ends(
    mod, ann, committed, monkeypatch
):
    notices = []
    monkeypatch.setattr(hooks, "notified", [lambda user, notice: notices.append(notice["text"])])
    client, url = browser_of(ann), f"{waiting_table(ann).get_absolute_url()}chat/"
    with committed():
        mute = sanctions.impose(mod, ann, Kind.MUTE, "Insults", DAY)
    refused = client.post(url, {"text": "Hello"})
    assert refused.status_code == 403
    for told in (notices[0], text_of(refused), text_of(client.get("/accounts/settings/"))):
        assert "has muted you" in told
        assert "Reason: Insults" in told
    run_out(mute)
    assert client.post(url, {"text": "Hello"}).status_code == 302


def test_a_ban_logs_out_and_is_explained_only_after_the_right_password(mod, ann, client):
    open_browser = browser_of(ann)
    ban = sanctions.impose(mod, ann, Kind.BAN, "Threats")
    assert logged_in_as(open_browser) == ""
    log_in(client, "ann", "wrong")
    assert "Threats" not in text_of(client.get("/accounts/inactive/"))
    assert "banned. Reason: Threats" in text_of(client.get(log_in(client, "ann").url))
    sanctions.undo(mod, ban, "A mistake")
    log_in(client, "ann")
    assert logged_in_as(client) == "ann"


def test_a_ban_leaves_nobody_waiting(mod, four, committed):
    ann, bob, *_ = four
    playing, waiting = started_table(four), waiting_table(bob)
    seating.sit(ann, waiting, 1)
    between_games = won_by(0, started_table(four, best_of=3))
    with committed():
        sanctions.impose(mod, ann, Kind.BAN, "Threats")
    assert REFEREE.load(reread(playing).game).attendance.gone == {0}
    assert sitters(waiting) == {0: "bob"}
    run_out_the_clock()
    assert (reread(between_games).game, len(sitters(between_games))) == (None, 3)


def test_a_suspension_ends_by_itself_or_at_the_next_log_in(mod, ann, bob, client):
    first, second = (sanctions.impose(mod, user, Kind.SUSPEND, "Spam", DAY) for user in (ann, bob))
    run_out(first)
    sanctions.end_expired()
    assert (fresh(ann).is_active, fresh(bob).is_active) == (True, False)
    run_out(second)
    log_in(client, "bob")
    assert logged_in_as(client) == "bob"


def test_a_ban_outlasts_a_suspension(mod, ann):
    run_out(sanctions.impose(mod, ann, Kind.SUSPEND, "Spam", DAY))
    sanctions.impose(mod, ann, Kind.BAN, "More spam")
    sanctions.end_expired()
    assert not fresh(ann).is_active


def test_unlisting_tells_the_standings_both_ways(mod, ann, monkeypatch):
    listed = []
    monkeypatch.setattr(hooks, "listing_changed", [lambda _: listed.append(fresh(ann).is_listed)])
    sanctions.undo(mod, sanctions.impose(mod, ann, Kind.UNLIST, "Cheating"), "Cleared")
    assert listed == [False, True]


def test_a_rename_redraws_tables_and_keeps_the_old_name_for_an_undo(mod, ann, client, committed):
    table = reread(waiting_table(ann))
    with committed():
        rename = sanctions.rename(mod, ann, "Annie", "Rude")
    assert reread(table).stamp > table.stamp
    assert "already exists" in text_of(sign_up(client, "ann"))
    log_in(client, "ann")
    assert logged_in_as(client) == "Annie"
    sanctions.undo(mod, rename, "Not rude")
    assert User.objects.named("ANN").get().username == "ann"


def test_renames_are_undone_latest_first(mod, ann):
    first = sanctions.rename(mod, ann, "Annie", "Rude")
    sanctions.rename(mod, ann, "Anna", "Still rude")
    with pytest.raises(Refused, match="renamed since"):
        sanctions.undo(mod, first, "Not rude")


def test_nothing_is_done_or_undone_twice_or_without_a_reason(mod, ann):
    with pytest.raises(Unreadable, match="reason"):
        sanctions.impose(mod, ann, Kind.BAN, " ")
    ban = sanctions.impose(mod, ann, Kind.BAN, "Threats")
    with pytest.raises(Refused, match="already in force"):
        sanctions.impose(mod, ann, Kind.BAN, "Threats")
    sanctions.undo(mod, ban, "A mistake")
    with pytest.raises(Refused, match="already ended"):
        sanctions.undo(mod, ban, "A mistake")


def test_only_an_owner_acts_on_staff_and_nobody_on_themselves(mod, admin_user):
    for by, player in [(mod, admin_user), (mod, mod), (admin_user, admin_user)]:
        with pytest.raises(NotAllowed):
            sanctions.impose(by, player, Kind.BAN, "A coup")
    mute = sanctions.impose(admin_user, mod, Kind.MUTE, "Insults")
    with pytest.raises(NotAllowed):
        sanctions.undo(mod, mute, "I am sorry")
