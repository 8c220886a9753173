from functools import partial
from threading import Barrier
from unittest import mock

import pytest

from accounts import friends, presence
from accounts.models import Tie, User
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.racing import race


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


def press(user, label, page=None):
    """Press a button of the friends page, which may have been opened earlier."""
    page = page or page_of(browser_of(user).get("/friends/"))
    button = page.find("button", string=label)
    send(user, **{button["name"]: button["value"]})


@pytest.mark.parametrize(
    ("label", "left"), [("Unmute", "bob Unblock"), ("Unblock", "bob Block Unmute")]
)
def test_a_mute_and_a_block_are_lifted_one_at_a_time(ann, bob, label, left):
    send(ann, mute="bob")
    send(ann, block="bob")
    assert listed(ann) == ["bob Unblock", "bob Unmute"]
    press(ann, label)
    assert listed(ann) == [left]


def test_a_banned_player_can_be_unblocked_but_not_asked(ann, bob):
    send(ann, block="bob")
    User.objects.filter(pk=bob.pk).update(is_active=False)
    press(ann, "Unblock")
    send(ann, 400, add="bob")
    assert listed(ann) == []


def test_withdrawing_or_declining_on_a_stale_page_ends_no_friendship(ann, bob):
    send(ann, add="bob")
    anns, bobs = (page_of(browser_of(user).get("/friends/")) for user in (ann, bob))
    press(bob, "Accept")
    press(ann, "Withdraw", anns)
    press(bob, "Decline", bobs)
    assert friends.are_friends(ann, bob)


def test_a_request_is_announced_on_any_page_until_it_is_answered(four):
    ann, bob, cal, _ = four
    send(bob, add="ann")
    for url in ("/", "/klondike/", "/leaderboard/"):
        assert "bob wants to be friends." in text_of(browser_of(ann).get(url))
    send(cal, add="ann")
    assert "2 players want to be friends." in text_of(browser_of(ann).get("/"))
    press(ann, "Accept")
    press(ann, "Decline")
    assert "to be friends" not in text_of(browser_of(ann).get("/"))


def test_twice_is_once_even_at_the_limits(ann, bob, limit, monkeypatch):
    limit("invite", 1)
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    for user, sent, ties in [
        (ann, {"add": "bob"}, ["asked"]),
        (bob, {"add": "ann"}, ["friend", "friend"]),
        (ann, {"block": "bob"}, ["blocked"]),
        (ann, {"mute": "bob"}, ["blocked", "muted"]),
        (ann, {"unblock": "bob"}, ["muted"]),
        (ann, {"unmute": "bob"}, []),
    ]:
        send(user, **sent)
        send(user, **sent)
        assert sorted(Tie.objects.values_list("kind", flat=True)) == ties


def test_racing_requests_make_one_friendship(transactional_db, ann, bob):
    pairs = [(ann, bob), (bob, ann)] * 2
    line = Barrier(len(pairs), timeout=30)

    def ask(pair):
        line.wait()
        friends.befriend(*pair)

    race(*(partial(ask, pair) for pair in pairs))
    assert list(Tie.objects.values_list("kind", flat=True)) == ["friend", "friend"]
