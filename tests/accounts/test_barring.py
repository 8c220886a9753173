"""A browser whose player is banned or suspended while using it."""

from datetime import timedelta

import pytest
from django.utils.formats import date_format

from accounts import barring, sanctions
from accounts.models import Sanction, User
from games.models import Game
from tests.accounts.visitors import browser_of, log_in, logged_in_as, make_user, page_of, text_of
from tests.games.allfours.tables import started_table
from tests.games.boards import HTMX
from tests.games.klondike.dealt import easy_game

WHY = "/accounts/inactive/"


@pytest.fixture
def suspend(db):
    mod = make_user("mo", is_staff=True)
    return lambda user: sanctions.impose(mod, user, Sanction.Kind.SUSPEND, "Spam", timedelta(1))


def test_every_page_and_form_leads_to_the_reason_and_its_end(ann, suspend):
    client = browser_of(ann)
    until = date_format(suspend(ann).until, "N j, Y H:i")
    for response in (client.get("/"), client.get("/friends/"), client.post("/klondike/new/")):
        assert response.url == WHY
    assert f"suspended. That ends on {until} UTC. Reason: Spam" in text_of(client.get(WHY))
    assert not Game.objects.exists()
    assert client.get("/privacy/").status_code == 200


def test_each_open_board_is_sent_to_the_reason(ann, suspend):
    client, boards = browser_of(ann), [easy_game(ann), started_table([ann])]
    suspend(ann)
    for board in boards:
        for ask in (client.get, client.post):
            response = ask(board.get_absolute_url(), headers=HTMX)
            assert (response.status_code, response["HX-Redirect"]) == (403, WHY)
            assert "Reason: Spam" in response.text


def test_a_guest_is_told_too(client, suspend):
    url = client.post("/klondike/new/", {"rules": "classic-1"}).url
    suspend(User.objects.get(is_guest=True))
    assert "Reason: Spam" in text_of(client.get(url, follow=True))


def test_a_session_from_before_a_new_password_is_told_nothing(ann, suspend):
    client = browser_of(ann)
    suspend(ann)
    assert "Reason: Spam" in barring.notice_for(client.session.session_key)["text"]
    User.objects.filter(pk=ann.pk).update(password="another")
    assert barring.notice_for(client.session.session_key) is None
    assert "Spam" not in text_of(client.get(WHY))


def test_the_browser_can_log_out_or_be_used_by_someone_else(ann, bob, suspend):
    first, second = browser_of(ann), browser_of(ann)
    suspend(ann)
    first.post(page_of(first.get(WHY)).select_one("main form")["action"])
    log_in(second, "bob")
    assert [client.get("/").status_code for client in (first, second)] == [200, 200]
    assert (logged_in_as(first), logged_in_as(second)) == ("", "bob")


def test_when_it_is_lifted_the_player_carries_on(ann, suspend):
    client, bar = browser_of(ann), suspend(ann)
    client.get(WHY)
    sanctions.undo(bar.by, bar, "A mistake")
    assert client.get(WHY).url == "/"
    assert logged_in_as(client) == "ann"
