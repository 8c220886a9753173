"""Logging in and out, and changing a password."""

import pytest

from accounts import hooks, mail
from tests.accounts.visitors import (
    PASSWORD,
    browser_of,
    log_in,
    logged_in_as,
    make_user,
    page_of,
    text_of,
)


@pytest.fixture
def rechecked(transactional_db, monkeypatch):
    """The ids of the users whose sockets have been closed."""
    ids = []
    monkeypatch.setattr(hooks, "access_changed", [ids.append])
    return ids


def change_password(client, old):
    sent = {"oldpassword": old, "password1": "run the pack", "password2": "run the pack"}
    return client.post("/accounts/password/change/", sent)


@pytest.mark.parametrize(("name", "typed"), [("ann", "Ann"), ("Émile", "émile")])
def test_a_name_logs_in_in_any_case(db, client, name, typed):
    make_user(name)
    assert log_in(client, typed).url == "/"
    assert logged_in_as(client) == name


def test_a_wrong_password_is_explained(client, ann):
    assert "not correct" in text_of(log_in(client, "ann", "wrong"))
    assert logged_in_as(client) == ""


def test_a_deactivated_user_is_told_so(db, client):
    make_user("ann", is_active=False)
    assert log_in(client, "ann").url == "/accounts/inactive/"
    assert logged_in_as(client) == ""


def test_guessing_a_password_is_stopped(client, ann):
    for _ in range(10):
        log_in(client, "ann", "wrong")
    assert "Too many failed login attempts" in text_of(log_in(client, "ANN"))


def test_logging_in_never_leads_to_another_site(client, ann):
    assert log_in(client, "ann", next="https://elsewhere.example/").url == "/"


def test_logging_out_takes_a_post_and_closes_sockets(rechecked, ann):
    client = browser_of(ann)
    client.get("/accounts/logout/")
    assert (logged_in_as(client), rechecked) == ("ann", [])
    client.post("/accounts/logout/")
    assert (logged_in_as(client), rechecked) == ("", [ann.pk])


def test_a_new_password_keeps_this_browser_and_logs_out_the_others(rechecked, client, ann):
    here, elsewhere = browser_of(ann), browser_of(ann)
    assert change_password(here, PASSWORD).url == "/accounts/settings/"
    assert (logged_in_as(here), logged_in_as(elsewhere), rechecked) == ("ann", "", [ann.pk])
    log_in(client, "ann", "run the pack")
    assert logged_in_as(client) == "ann"


def test_a_new_password_needs_the_old_one(ann):
    assert "current password" in text_of(change_password(browser_of(ann), "wrong"))
    ann.refresh_from_db()
    assert ann.check_password(PASSWORD)


def test_another_host_or_port_does_not_lift_the_lock(client, ann):
    for port in range(10):
        sent = {"login": "ann", "password": "wrong"}
        client.post("/accounts/login/", sent, headers={"Host": f"localhost:{8000 + port}"})
    assert "Too many failed login attempts" in text_of(log_in(client, "ann"))


@pytest.mark.parametrize("limit", ["login", "login_failed"])
def test_an_ipv6_network_is_one_address(client, ann, settings, limit):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {limit: "1/m/ip"}

    def is_stopped(address):
        sent = {"login": "ann", "password": "wrong"}
        return "not correct" not in text_of(
            client.post("/accounts/login/", sent, REMOTE_ADDR=address)
        )

    addresses = ["2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"]
    assert [is_stopped(address) for address in addresses] == [False, True, False]


def test_a_reset_lifts_the_lock(client, ann, rf):
    for _ in range(10):
        log_in(client, "ann", "wrong")
    form_url = client.get(mail.reset_link(rf.get("/"), ann)).url
    client.post(form_url, {"password1": "run the pack", "password2": "run the pack"})
    log_in(client, "ann", "run the pack")
    assert logged_in_as(client) == "ann"


def test_the_rules_for_a_password_stand_under_the_new_one(ann):
    page = page_of(browser_of(ann).get("/accounts/password/change/"))
    assert [field["name"] for field in page.select(".field:has(.help) input")] == ["password1"]
