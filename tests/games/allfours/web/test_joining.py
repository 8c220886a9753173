"""A friend who opens an invitation signs up or logs in, and sits, in one step."""

import pytest

from accounts import site
from accounts.models import SiteDetails, User
from games.models import Seat
from tests.accounts.visitors import PASSWORD, page_of
from tests.games.allfours.tables import ask, sitters, waiting_table


@pytest.fixture
def table(ann):
    return waiting_table(ann)


def sheet_for(client, table, seat):
    page = page_of(client.get(table.get_absolute_url()))
    assert not page.select("meta[http-equiv=refresh]")
    return page.select_one(page.select_one(f"#place-{seat} a")["href"])


def send(client, sheet, name, password=PASSWORD):
    fields = [each["name"] for each in sheet.select("form input:not([type=hidden])")]
    sent = dict(zip(fields, (name, password), strict=True))
    return client.post(sheet.select_one("form")["action"], sent, follow=True)


def test_a_guest_signs_up_and_sits_and_keeps_their_games(client, table):
    client.post("/klondike/new/", {"deal": "random"})
    answer = send(client, sheet_for(client, table, 2), "eve")
    assert answer.redirect_chain == [(table.get_absolute_url(), 302)]
    assert sitters(table) == {0: "ann", 2: "eve"}
    assert Seat.objects.get().user.username == "eve"


def test_a_name_that_is_taken_loses_neither_the_password_nor_the_seat(client, table):
    again = page_of(send(client, sheet_for(client, table, 2), "ann")).select_one("main")
    assert again.select(".errorlist")
    assert [each["value"] for each in again.select(".field input")] == ["ann", PASSWORD]
    send(client, again, "eve")
    assert sitters(table) == {0: "ann", 2: "eve"}


def test_a_weak_password_is_refused(client, table):
    assert page_of(send(client, sheet_for(client, table, 2), "eve", "abc")).select(".errorlist")
    assert not User.objects.filter(username="eve").exists()


def test_logging_in_instead_keeps_the_seat(client, bob, table):
    link = sheet_for(client, table, 3).select_one("a[href*=login]")["href"]
    form = page_of(client.get(link)).select_one("main")
    send(client, form, "bob", "not the password")
    assert sitters(table) == {0: "ann"}
    send(client, form, "bob")
    assert sitters(table) == {0: "ann", 3: "bob"}


def test_if_the_seat_went_meanwhile_the_account_is_made_and_picks_another(client, bob, table):
    sheet = sheet_for(client, table, 2)
    ask(bob, table, sit=2)
    page = page_of(send(client, sheet, "eve"))
    assert "just taken that seat" in page.select_one("#toasts").text
    assert [each["value"] for each in page.select("[name=sit]")] == ["1", "3"]


def test_closed_registration_offers_only_a_log_in(client, bob, table):
    stale = sheet_for(client, table, 2)
    site.remember(SiteDetails(is_open=False))
    assert "not taking new accounts" in send(client, stale, "eve").text
    assert not User.objects.filter(username="eve").exists()
    send(client, sheet_for(client, table, 2), "bob")
    assert sitters(table) == {0: "ann", 2: "bob"}


def test_it_shares_the_limit_on_signing_up(client, table, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    client.post("/accounts/signup/")
    assert send(client, sheet_for(client, table, 2), "eve").status_code == 429


def test_a_seat_that_the_table_lacks_is_not_found(client, table):
    assert client.get(f"{table.get_absolute_url()}sit/4/").status_code == 404
