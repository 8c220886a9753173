from unittest import mock

import pytest

from accounts import friends, presence
from tests.accounts.visitors import browser_of, page_of, text_of


def send(user, status=302, **sent):
    response = browser_of(user).post("/friends/", sent)
    assert response.status_code == status
    return response


def listed(user):
    people = page_of(browser_of(user).get("/friends/")).select(".people li")
    return [person.get_text(" ", strip=True) for person in people]


def test_a_request_is_told_at_once_and_accepted(ann, bob, django_capture_on_commit_callbacks):
    told = mock.Mock()
    with (
        mock.patch("accounts.hooks.notified", [told]),
        django_capture_on_commit_callbacks(execute=True),
    ):
        send(ann, add=" @BOB ")
        send(ann, add="bob")
        assert listed(bob) == ["ann Block Decline Accept"]
        send(bob, add="ann")
    assert [(call.args[0], call.args[1]["text"]) for call in told.mock_calls] == [
        (bob.pk, "ann wants to be friends."),
        (ann.pk, "bob is now your friend."),
    ]
    assert friends.are_friends(ann, bob)
    assert friends.are_friends(bob, ann)


def test_only_friends_see_who_is_online(ann, bob):
    presence.mark(bob.pk)
    send(ann, add="bob")
    assert listed(ann) == ["bob has not answered yet Withdraw"]
    send(bob, add="ann")
    assert (listed(ann), listed(bob)) == (["bob online Block Remove"], ["ann offline Block Remove"])


def test_removing_ends_it_for_both(ann, bob):
    send(ann, add="bob")
    send(bob, add="ann")
    send(bob, remove="ann")
    assert listed(ann) == listed(bob) == []


def test_a_block_ends_a_friendship_and_stops_requests_until_it_is_lifted(ann, bob):
    send(ann, add="bob")
    send(bob, add="ann")
    send(bob, block="ann")
    send(ann, 409, add="bob")
    assert (listed(ann), listed(bob)) == ([], ["ann Unblock"])
    send(bob, forgive="ann")
    send(ann, add="bob")


@pytest.mark.parametrize(
    ("name", "status", "why"),
    [
        ("zed", 400, "No player is called “zed”"),
        ("a\0", 400, "No player"),
        ("ann", 409, "your own"),
        ("", 400, "Type"),
    ],
)
def test_a_wrong_name_is_explained(ann, name, status, why):
    assert why in text_of(send(ann, status, add=name))


def test_friends_need_an_account(db, client):
    assert client.get("/friends/").url == "/accounts/login/?next=/friends/"
