"""What holds for every page."""

import pytest
from django.db import DatabaseError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.accounts.visitors import browser_of, text_of
from tests.games.allfours.tables import started_table, waiting_table
from tests.games.klondike.dealt import easy_game

pytestmark = pytest.mark.django_db

PAGES = [
    "/",
    "/klondike/",
    "/unfinished/",
    "/klondike/daily/",
    "/klondike/challenges/",
    "/klondike/rules/",
    "/allfours/",
    "/allfours/rules/",
    "/leaderboard/",
    "/leaderboard/klondike/",
    "/leaderboard/allfours/",
    "/history/",
    "/statistics/",
    "/achievements/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/logout/",
    "/accounts/inactive/",
    "/accounts/password/change/",
    "/accounts/password/set/",
    "/accounts/settings/",
    "/manifest.webmanifest",
    "/healthz",
]


@pytest.mark.parametrize("visitor", ["stranger", "guest", "player"])
def test_every_page_opens_and_viewing_it_writes_nothing(ann, visitor):
    boards = [easy_game(ann), waiting_table(ann), started_table([ann])]
    client = browser_of(ann if visitor == "player" else None)
    if visitor == "guest":
        client.post("/klondike/new/")
    for url in PAGES + [board.get_absolute_url() for board in boards]:
        with CaptureQueriesContext(connection) as queries:
            response = client.get(url, follow=True)
        assert response.status_code == 200, url
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert {query["sql"].lstrip("(").split()[0] for query in queries} <= {"SELECT"}, url


def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/klondike/new/")
    assert response.status_code == 403
    assert "That form has expired" in text_of(response)


def test_an_unknown_host_is_told_which_setting_to_change(client):
    response = client.get("/", headers={"Host": "cards.example"})
    assert response.status_code == 400
    assert "CARDSITE_HOSTS" in text_of(response)


def test_a_fault_shows_a_page_without_its_details(monkeypatch):
    monkeypatch.setattr("games.leaderboard.pages.views.front", None)
    response = Client(raise_request_exception=False).get("/leaderboard/")
    assert response.status_code == 500
    assert "Your games are safe" in text_of(response)
    assert "TypeError" not in response.text


def test_health_fails_with_the_database(client):
    def fail(*query):
        raise DatabaseError

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
