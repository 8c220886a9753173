import pytest
from django.test import Client

from accounts.models import User
from accounts.preferences import DEFAULTS, save_preferences
from games.allfours.models import Table
from games.leaderboard.models import Standing
from tests.accounts.visitors import browser_of, log_in, logged_in_as, sign_up
from tests.games.allfours.tables import played_out, set_score
from tests.games.boards import play

pytestmark = pytest.mark.django_db


def deal(client):
    return client.post("/klondike/new/", {"rules": "relaxed-1"})


@pytest.mark.parametrize(("join", "name"), [(sign_up, "eve"), (log_in, "ann")])
def test_a_guests_games_follow_them_as_history_only(client, ann, join, name):
    finished, unfinished = deal(client).url, deal(client).url
    client.post(f"{finished}give-up/")
    client.post("/allfours/new/", {"bots": 3})
    join(client, name)

    account = User.objects.get(username=name)
    assert not User.objects.filter(is_guest=True).exists()
    assert play(browser_of(account), unfinished, "draw").version == 1
    client.post(f"{unfinished}give-up/")
    table = Table.objects.get(host=account, chairs__user=account)
    set_score(table, 13, 13)
    played_out(table, [account])
    assert account.results.count() == 3
    assert not Standing.objects.filter(listed=True).exists()


def test_a_guests_settings_follow_them_unless_the_account_has_its_own(client, ann):
    save_preferences(ann, {"theme": "light"})
    client.post("/accounts/settings/", DEFAULTS | {"theme": "dark", "deck": "four"})
    log_in(client, "ann")
    ann.refresh_from_db()
    assert (ann.preferences["theme"], ann.preferences["deck"]) == ("light", "four")


def test_a_failed_log_in_keeps_the_guest(client, ann):
    url = deal(client).url
    log_in(client, "ann", "wrong")
    assert play(client, url, "draw").version == 1


def test_games_stay_with_the_account_after_logging_out(client, ann):
    url = deal(client).url
    log_in(client, "ann")
    client.post("/accounts/logout/")
    assert play(client, url, "draw", 403).version == 0


def test_a_guest_is_not_logged_in(client):
    deal(client)
    assert logged_in_as(client) == ""
    assert client.get("/accounts/password/change/").url.startswith("/accounts/login/")


def test_a_deactivated_guest_cannot_move(client):
    url = deal(client).url
    User.objects.update(is_active=False)
    assert play(client, url, "draw", 403).version == 0


def test_new_guests_are_limited_for_each_address(limit):
    limit("guest", 1)
    browsers = [Client(), Client(), Client(REMOTE_ADDR="127.0.0.2")]
    assert [deal(browser).status_code for browser in browsers] == [302, 429, 302]
    assert deal(browsers[0]).status_code == 302
