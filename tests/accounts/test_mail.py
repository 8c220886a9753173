"""Email, with and without a mail server."""

import re
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from tests.accounts.mail_server import turn_mail_on
from tests.accounts.visitors import (
    PASSWORD,
    browser_of,
    log_in,
    logged_in_as,
    page_of,
    sign_up,
    text_of,
)

pytestmark = pytest.mark.django_db

RESET = "/accounts/password/reset/"
EMAIL = "/accounts/email/"
ADDRESS = "ann@example.com"


@pytest.fixture
def outbox(settings, mailoutbox):
    turn_mail_on(settings)
    return mailoutbox


def link_in(message):
    return re.search(r"http\S+", message.body)[0]


def give_address(user, verified=True):
    EmailAddress.objects.create(user=user, email=ADDRESS, verified=verified, primary=True)


def addresses():
    return dict(EmailAddress.objects.values_list("email", "verified"))


def test_without_a_mail_server_nothing_offers_mail(client, ann):
    pages = [client.get(f"/accounts/{name}/") for name in ("login", "signup")]
    pages += [browser_of(ann).get(f"/accounts/{name}/") for name in ("settings", "password/change")]
    for page in pages:
        assert not page_of(page).select("[href*=email], [href*='/reset'], [name=email]")


@pytest.mark.parametrize("url", [RESET, f"{RESET}done/", EMAIL, "/accounts/confirm-email/a:b/"])
def test_without_a_mail_server_its_pages_say_so(ann, url):
    for response in (browser_of(ann).get(url), Client().post(url, {"email": ADDRESS})):
        assert response.status_code == 404
        assert "This site sends no email" in text_of(response)


def test_an_address_is_optional(client, outbox):
    sign_up(client, "ann")
    assert (logged_in_as(client), outbox) == ("ann", [])


def test_an_address_given_at_sign_up_is_verified_by_its_link(client, outbox):
    sign_up(client, "ann", email=ADDRESS)
    assert (logged_in_as(client), addresses()) == ("ann", {ADDRESS: False})
    assert outbox[0].subject == "Cardsite: Verify your email"
    assert ADDRESS in text_of(client.get(link_in(outbox[0])))
    assert "Verified" in text_of(client.post(link_in(outbox[0]), follow=True))
    assert addresses() == {ADDRESS: True}


def test_an_address_is_replaced_only_once_the_new_one_is_verified_and_can_be_removed(
    client, ann, outbox
):
    give_address(ann)
    log_in(client, "ann")
    asked = client.post(EMAIL, {"action_add": "", "email": "new@example.com"})
    client.post(asked.url, {"password": PASSWORD})
    assert addresses() == {ADDRESS: True, "new@example.com": False}
    client.post(link_in(outbox[0]))
    assert addresses() == {"new@example.com": True}
    client.post(EMAIL, {"action_remove": "", "email": "new@example.com"})
    client.get(EMAIL)
    assert addresses() == {}


def test_adding_an_address_takes_the_password(ann, outbox):
    response = browser_of(ann).post(EMAIL, {"action_add": "", "email": ADDRESS}, follow=True)
    assert "Confirm that it is you" in text_of(response)
    assert (addresses(), outbox) == ({}, [])


def test_a_reset_link_works_once_and_logs_other_browsers_out(client, ann, outbox):
    give_address(ann)
    elsewhere = browser_of(ann)
    client.post(RESET, {"email": ADDRESS.upper()})
    form_url = client.get(link_in(outbox[0])).url
    sent = {"password1": "run the pack", "password2": "run the pack"}
    assert "new password is set" in text_of(client.post(form_url, sent, follow=True))
    assert "has been used" in text_of(Client().get(link_in(outbox[0]), follow=True))
    log_in(client, "ann", "run the pack")
    assert (logged_in_as(client), logged_in_as(elsewhere)) == ("ann", "")


@pytest.mark.parametrize("typed", [ADDRESS, "nobody@example.com"])
def test_an_unverified_or_unknown_address_gets_no_link_and_the_same_answer(
    client, ann, outbox, typed
):
    give_address(ann, verified=False)
    assert "Check your email" in text_of(client.post(RESET, {"email": typed}, follow=True))
    assert outbox == []


def test_a_link_never_leads_to_a_host_that_the_visitor_chose(client, ann, outbox, settings):
    settings.ALLOWED_HOSTS, settings.NETWORK_ORIGIN = ["*"], "http://192.168.0.9:8000"
    give_address(ann)
    client.post(RESET, {"email": ADDRESS}, headers={"Host": "elsewhere.example"})
    assert link_in(outbox[0]).startswith("http://192.168.0.9:8000/accounts/")


def test_a_mail_server_that_is_down_is_reported_and_fails_no_sign_up(client, outbox):
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=ConnectionRefusedError):
        sign_up(client, "ann", email=ADDRESS)
    told = [notice.text for notice in page_of(client.get("/")).select(".notice")]
    assert told == ["The email could not be sent. Try again later."]
    assert logged_in_as(client) == "ann"


@pytest.mark.parametrize("junk", ["ann", "a@b.c\nBcc: x@example.com", "\0", "a" * 400 + "@b.co"])
def test_an_unreadable_address_is_explained(client, outbox, junk):
    assert client.post(RESET, {"email": junk}).context["form"].errors
    assert sign_up(client, "ann", email=junk).context["form"].errors


@pytest.mark.parametrize("path", ["password/reset/key/zzzzzzzzzzzz-1-a", "confirm-email/a:b"])
def test_a_broken_link_is_explained(client, outbox, path):
    assert "is not whole" in text_of(client.get(f"/accounts/{path}/"))


@pytest.mark.parametrize("at_sign_up", [True, False])
def test_an_address_that_is_verified_elsewhere_is_told_so(client, ann, outbox, at_sign_up):
    give_address(ann)
    sign_up(client, "bob", email=ADDRESS if at_sign_up else "")
    if not at_sign_up:
        asked = client.post(EMAIL, {"action_add": "", "email": ADDRESS})
        client.post(asked.url, {"password": PASSWORD})
    assert f"An email has been sent to {ADDRESS}" in text_of(client.get(EMAIL))
    [message] = outbox
    assert "already verified for the account ann" in message.body
    assert link_in(message).endswith(RESET)
