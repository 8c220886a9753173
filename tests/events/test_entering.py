from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import friends
from games.clubs.models import Club
from games.events.actions import entries
from games.events.models import Format
from tests.events.making import make_event, players_of, settle, started
from tests.events.pressing import line_ups, page, people, press, refusal, send

pytestmark = pytest.mark.django_db


@pytest.fixture
def trio():
    return people("ann", "bob", "cal")


@pytest.fixture
def cup():
    return make_event()


def test_a_partner_is_told_and_accepts(cup, trio, monkeypatch, django_capture_on_commit_callbacks):
    ann, bob, _ = trio
    told = []
    monkeypatch.setattr("accounts.hooks.notified", [lambda to, n: told.append((to, n["text"]))])
    with django_capture_on_commit_callbacks(execute=True):
        press(ann, cup, "enter", partner=" BOB ")
    assert told == [(bob.pk, "ann asks you to be their partner in The Cup.")]
    assert refusal(ann, cup, "enter", partner="bob") == "You have already asked bob."
    assert 'value="accept"' in page(bob, cup)
    press(bob, cup, "accept")
    assert line_ups(cup) == ["ann bob"]
    assert refusal(bob, cup, "accept") == refusal(ann, cup, "enter") == "You are already entered."


def test_two_who_name_each_other_are_one_pair(cup, trio):
    ann, bob, _ = trio
    press(ann, cup, "enter", partner="bob")
    press(bob, cup, "enter", partner="ann")
    assert line_ups(cup) == ["ann bob"]


def test_an_unanswered_invitation_keeps_nobody_out(cup, trio):
    ann, bob, cal = trio
    press(ann, cup, "enter", partner="bob")
    press(bob, cup, "enter")
    press(cal, cup, "enter", partner="bob")
    assert "more than one" in refusal(bob, cup, "accept")
    first, _, third = cup.entries.all()
    press(bob, cup, "accept", entry=third.pk)
    assert line_ups(cup) == ["ann", "cal bob"]
    assert "no longer open" in refusal(bob, cup, "accept", entry=first.pk)
    assert "already in another entry" in refusal(ann, cup, "enter", partner="cal")


def test_changing_ones_mind(cup, trio):
    ann, _, cal = trio
    press(ann, cup, "enter", partner="bob")
    press(ann, cup, "enter", partner="cal")
    assert line_ups(cup) == ["ann cal?"]
    press(cal, cup, "decline")
    press(ann, cup, "enter", partner="bob")
    press(ann, cup, "enter")
    assert line_ups(cup) == ["ann"]


def test_a_partner_who_cannot_be_asked(cup, trio):
    ann, bob, cal = trio
    friends.block(bob, ann)
    assert "No player is called" in refusal(ann, cup, "enter", partner="zed")
    assert 'value="zed"' in send(ann, cup, "enter", partner="zed").text
    assert "your own partner" in refusal(ann, cup, "enter", partner="Ann")
    assert "cannot ask bob" in refusal(ann, cup, "enter", partner="bob")
    assert "single players" in refusal(cal, make_event(players=2), "enter", partner="bob")


def test_members_only(trio):
    ann, bob, _ = trio
    club = Club.objects.create(name="Jacks")
    club.members.create(user=ann)
    cup = make_event(club=club, members_only=True)
    assert "only for members of Jacks" in refusal(bob, cup, "enter")
    assert "bob is not one" in refusal(ann, cup, "enter", partner="bob")


def test_a_full_event_counts_two_who_came_alone_as_one_entry(trio, monkeypatch):
    monkeypatch.setattr(entries, "MOST_IN_A_KNOCKOUT", 2)
    ann, bob, cal = trio
    cup = make_event(1)
    press(ann, cup, "enter", partner="cal")
    press(bob, cup, "enter")
    assert "full" in refusal(cal, cup, "accept")
    assert "full" in refusal(cal, cup, "enter")
    limits = [entries.most_entries(make_event(0, Format.ROUND_ROBIN, groups=n)) for n in (1, 9)]
    assert limits == [32, 256]


def test_check_in(trio):
    ann, bob, _ = trio
    cup = make_event(starts_at=timezone.now() + timedelta(hours=1))
    press(ann, cup, "enter")
    assert "half an hour before" in refusal(ann, cup, "check_in")
    cup.starts_at -= timedelta(minutes=45)
    cup.save()
    press(bob, cup, "enter")
    assert [entry.is_checked_in for entry in cup.entries.all()] == [False, True]
    assert 'value="check_in"' in page(ann, cup)
    press(ann, cup, "check_in")
    assert "already checked in" in refusal(ann, cup, "check_in")


def test_withdrawing_before_the_start_leaves_the_partner_in(cup, trio):
    ann, bob, _ = trio
    press(ann, cup, "enter", partner="bob")
    press(bob, cup, "accept")
    assert "Stay in" in send(ann, cup, "withdraw").text
    press(ann, cup, "withdraw", sure="entering")
    assert line_ups(cup) == ["bob"]
    press(bob, cup, "enter", partner="cal")
    press(bob, cup, "withdraw", sure="entering")
    assert line_ups(cup) == []


def test_a_page_from_before_the_start(trio):
    cup = started(2)
    first, second = cup.entries.all()
    player = players_of(first)[1]
    assert "entries are closed" in refusal(trio[0], cup, "enter")
    assert "by walkover" in send(player, cup, "withdraw", sure="entering").text
    press(player, cup, "withdraw", sure="playing")
    assert settle(cup).ties.get().winner == second


def test_a_visitor_is_sent_to_log_in_and_back(client, cup):
    address = cup.get_absolute_url()
    assert client.post(address, {"do": "enter"}).url.endswith(f"?next={address}")
