from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.accounts.visitors import logged_in_as, make_user, page_of, sign_up, text_of

pytestmark = pytest.mark.django_db

TWINS = [("ann", "ANN"), ("José", "JOSÉ"), ("ann", "\N{FULLWIDTH LATIN SMALL LETTER A}nn")]


def test_the_form_asks_only_for_a_name_and_a_password(client):
    fields = page_of(client.get("/accounts/signup/")).select("main input:not([type=hidden])")
    assert [field["name"] for field in fields] == ["username", "password1", "password2"]


def test_signing_up_logs_in_and_sends_no_mail(client, mailoutbox):
    assert sign_up(client, "Ann").url == "/"
    assert (logged_in_as(client), mailoutbox) == ("Ann", [])


@pytest.mark.parametrize(("first", "second"), TWINS)
def test_a_name_is_taken_in_every_case(client, first, second):
    make_user(first)
    assert "already exists" in text_of(sign_up(client, second))
    with pytest.raises(IntegrityError):
        make_user(second)


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("a" * 31, "hang the jack", "at most 30 characters"),
        ("guest:1", "hang the jack", "only letters, numbers and"),
        ("Big Dave", "hang the jack", "cannot have spaces"),
        ("ann", "short", "too short"),
        ("ann", "password", "too common"),
    ],
)
def test_a_bad_name_or_password_is_explained(client, name, password, why):
    assert why in text_of(sign_up(client, name, password))
    assert not User.objects.exists()


def test_a_name_taken_while_the_password_is_hashed_is_explained(client):
    """A double click on Sign up does this."""
    with mock.patch.object(
        AccountAdapter, "populate_username", side_effect=lambda *_: make_user("ann")
    ):
        response = sign_up(client, "ann")
    assert response.status_code == 409
    assert "has just been taken" in text_of(response)


@pytest.mark.parametrize(("name", "why"), [("ANN", "already taken"), ("a" * 31, "at most 30")])
def test_the_first_administrators_name_follows_the_same_rules(ann, name, why):
    with pytest.raises(CommandError, match=why):
        call_command("createsuperuser", username=name, interactive=False)


def test_sign_ups_from_one_address_are_limited(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/h/ip"}
    sign_up(Client(), "ann")
    response = sign_up(Client(), "bob")
    assert response.status_code == 429
    assert "too many tries" in text_of(response)
