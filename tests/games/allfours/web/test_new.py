"""Opening a table."""

import pytest

from games.allfours.models import Table
from games.models import Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import let_time_pass, started_table, waiting_table
from tests.games.boards import look

pytestmark = pytest.mark.django_db


def new(client, rules="classic", **more):
    return client.post("/allfours/new/", {"rules": rules, **more})


def test_a_host_opens_a_table_in_seat_zero(ann):
    client = browser_of(ann)
    url = new(client, "club", rated="on").url
    table = Table.objects.get()
    assert (url, table.rated, table.game) == (f"/allfours/{table.public_id}/", True, None)
    assert look(client, url).values_of("sit") == ["1", "2", "3"]
    assert page_of(client.get(url)).select_one("#shared")["value"] == f"http://testserver{url}"


def test_a_host_at_localhost_is_given_the_network_address(ann, settings):
    settings.NETWORK_ORIGIN = "http://192.168.1.5:8000"
    url = waiting_table(ann).get_absolute_url()
    page = page_of(browser_of(ann).get(url, headers={"Host": "localhost:8000"}))
    assert page.select_one("#shared")["value"] == settings.NETWORK_ORIGIN + url


def test_house_rules_are_kept_and_never_rated(ann):
    new(browser_of(ann), "custom", target="7", undertrump="false", rated="on")
    table = Table.objects.get()
    assert (table.rules["target"], table.rules["undertrump"], table.rated) == (7, False, False)


def test_a_stranger_must_log_in_to_host(client):
    assert new(client).url == "/accounts/login/?next=/allfours/"
    assert not Table.objects.exists()


def test_a_guest_practises_with_three_bots_at_once(client):
    url = new(client, bots="3", rated="on").url
    game = Table.objects.get().game
    assert [bool(seat.bot) for seat in game.seats.all()] == [False, True, True, True]
    assert game.unranked == Unranked.BOTS
    let_time_pass()
    assert look(client, url).moves


def test_another_number_of_bots_is_refused(client):
    response = new(client, bots="2")
    assert response.status_code == 400
    assert "3 bots or with none" in text_of(response)


@pytest.mark.parametrize("page", ["/", "/allfours/", "/history/"])
def test_a_players_open_tables_are_offered_again(ann, bob, page):
    mine = {waiting_table(ann).get_absolute_url(), started_table([ann]).get_absolute_url()}
    waiting_table(bob)
    assert {link["href"] for link in page_of(browser_of(ann).get(page)).select(".resume a")} == mine


@pytest.mark.parametrize(
    ("rules", "rated", "unranked"),
    [
        ("club", True, ""),
        ("club", False, Unranked.FRIENDLY),
        ({"target": 7}, True, Unranked.OWN_RULES),
    ],
)
def test_four_people_are_ranked_only_at_a_rated_table(four, rules, rated, unranked):
    assert started_table(four, rules, rated).game.unranked == unranked


def test_a_table_is_private_and_timed_unless_its_host_says_otherwise(ann):
    new(browser_of(ann))
    table = Table.objects.get()
    assert (table.public, table.clock, table.best_of, table.signs) == (False, 30, 1, False)


def test_partner_signs_are_never_rated(ann):
    new(browser_of(ann), signs="true", rated="on")
    assert Table.objects.values_list("signs", "rated").get() == (True, False)


@pytest.mark.parametrize("sent", [{"best_of": 2}, {"clock": "soon"}, {"bots": 3, "level": "ace"}])
def test_an_option_that_is_not_offered_is_named(ann, sent):
    response = new(browser_of(ann), **sent)
    assert (response.status_code, "must be one of" in text_of(response)) == (400, True)
    assert not Table.objects.exists()


def test_each_practice_bot_has_its_own_level(client):
    new(client, bots="3", level="beginner", level_2="expert")
    levels = [seat.bot for seat in Table.objects.get().game.seats.all()]
    assert levels == ["", "beginner", "expert", "beginner"]
