from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts import friends
from accounts.refusals import Refused
from games.clubs.membership import joining
from games.clubs.models import Joining
from tests.accounts.visitors import browser_of, page_of, sign_up, text_of
from tests.clubs.members import club_of, crowd_into, press, roles_in, see


def test_a_request_is_told_once_and_answered_once(ann, bob, cal, heard):
    club = club_of(ann, joining=Joining.REQUEST)
    for asker in (bob, bob, cal):
        press(asker, club, "join")
    assert press(bob, club, "approve", player=bob).status_code == 403
    press(ann, club, "approve", player=bob)
    press(ann, club, "decline", player=cal)
    assert "is already a member" in press(ann, club, "decline", player=bob).text
    assert "is no longer asking" in press(ann, club, "approve", player=cal).text
    assert roles_in(club) == {"ann": "owner", "bob": "member"}
    assert heard == [
        (ann.pk, "bob asks to join Belmont."),
        (ann.pk, "cal asks to join Belmont."),
        (bob.pk, "You are now a member of Belmont."),
        (cal.pk, "Your request to join Belmont was declined."),
    ]


def test_a_visitor_with_the_link_signs_up_and_comes_back_to_it(ann, client):
    club = club_of(ann, joining=Joining.INVITATION)
    link = page_of(see(ann, club, "invite/")).select_one("#shared")["value"]
    to_sign_up = page_of(client.get(link)).find("a", string="Sign up to join")["href"]
    assert page_of(client.get(link)).select_one(".masthead .gold")["href"] == to_sign_up
    back = page_of(client.get(to_sign_up)).select_one("[name=next]")["value"]
    form = page_of(client.get(sign_up(client, "eve", next=back).url)).select_one("form.door")
    sent = {"do": "join", "key": form.select_one("[name=key]")["value"]}
    assert client.post(form["action"], sent).url == club.get_absolute_url()
    assert "eve" in roles_in(club)


def test_only_organisers_have_the_key_and_a_double_tap_replaces_it_once(ann, bob, cal):
    club = club_of(ann, bob, joining=Joining.REQUEST)
    old = club.invitation_key
    assert old not in see(bob, club, "invite/").text + see(bob, club).text
    taps = [press(ann, club, "replace_link", "invite/", key=old).status_code for _ in range(2)]
    assert taps == [302, 409]
    for key in (old, "ключ"):
        assert "That link no longer works" in press(cal, club, "join", key=key).text
    assert "cal" not in roles_in(club)


def test_an_invitation_by_name(ann, bob, cal, heard):
    club = club_of(ann, joining=Joining.INVITATION)
    assert press(bob, club, "join").status_code == 403
    press(ann, club, "invite", player="@BOB")
    assert heard == [(bob.pk, "ann invites you to join Belmont.")]
    for page in ("/", "/clubs/"):
        assert "You are invited" in browser_of(bob).get(page).text
    friends.block(cal, ann)
    for name, why in [("bob", "already been"), ("zed", "No player"), ("cal", "cannot invite")]:
        answer = press(ann, club, "invite", "invite/", player=name)
        assert why in page_of(answer).select_one("[role=alert]").text
        assert page_of(answer).select_one("#player")["value"] == name
    press(bob, club, "join")
    assert ("bob" in roles_in(club), club.outsiders.count()) == (True, 0)


def test_a_bar_holds_against_the_key_until_it_is_lifted(ann, bob):
    club = club_of(ann, bob)
    press(ann, club, "bar", player=bob)
    press(bob, club, "withdraw")
    assert "barred you" in press(bob, club, "join", key=club.invitation_key).text
    press(ann, club, "unbar", player=bob)
    press(bob, club, "join")
    assert "bob" in roles_in(club)


@pytest.mark.django_db(transaction=True)
def test_of_those_who_race_for_the_last_place_one_gets_it(four, monkeypatch):
    monkeypatch.setattr(joining, "MOST_MEMBERS", 2)
    club = club_of(four[0])

    def join(user):
        try:
            return joining.join(user, club)
        except Refused as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(join, four[1:]))
    assert answers.count("This club is full. A club can have at most 2 members.") == 2
    assert club.members.count() == 2


def test_members_are_paged_and_searched(ann):
    club = club_of(ann)
    crowd_into(club, 31)
    assert len(page_of(see(None, club, "members/?page=2")).select(".roster li")) == 2
    assert "1 member found" in text_of(see(None, club, "members/?q=P07"))
