from unittest import mock

import pytest
from django.test import Client

from accounts import friends, presence
from games.klondike.deals import pool
from games.klondike.models import Race
from games.klondike.races import lobby
from games.models import Game
from tests.accounts.visitors import browser_of, log_in, make_user, page_of, text_of
from tests.games.klondike.races.racers import reread, running, tick, waiting


def press(browser, race, do):
    return browser.post(race.get_absolute_url(), {"do": do})


def names_in(race):
    return [racer.user.username for racer in reread(race).field]


def test_a_race_is_made_joined_and_dealt_to_all_when_the_countdown_ends(ann, wait):
    host, guest = browser_of(ann), Client()
    url = host.post("/klondike/races/new/", {"rules": "classic-3"}).url
    assert host.post("/klondike/races/new/", {"rules": "classic-3"}).url == url
    assert page_of(guest.get(url)).select_one("button[name=do][value=join]")
    guest.post(url, {"do": "join"})
    assert [host.post(url, {"do": "start"}).status_code for _ in range(2)] == [302, 302]
    assert "Get ready" in text_of(guest.get(url))
    assert not Game.objects.filter(kind="klondike").exists()

    wait(seconds=5)
    tick()
    one, other = Game.objects.filter(kind="klondike").order_by("pk")
    assert (one.snapshot, one.started_at) == (other.snapshot, other.started_at)
    assert (one.preset, (one.due_at - one.started_at).seconds) == ("classic-3", 600)
    for browser, game in ((host, one), (guest, other)):
        link = page_of(browser.get(url)).select_one("a[data-match]")["href"]
        assert link == game.get_absolute_url()
        assert page_of(browser.get(link)).select("#race .track li")


def test_joining_twice_or_late_and_starting_alone_are_explained(four):
    ann, bob, cal, _ = map(browser_of, four)
    race = waiting(four[0])
    assert "at least two racers" in text_of(press(ann, race, "start"))
    press(bob, race, "join")
    assert "already in this race" in text_of(press(bob, race, "join"))
    assert "Only the host" in text_of(press(bob, race, "start"))
    assert press(cal, race, "start").status_code == 403
    press(ann, race, "start")
    late = press(cal, race, "join")
    assert (late.status_code, "too late to join" in text_of(late)) == (409, True)
    assert "give up your game" in text_of(press(bob, race, "leave"))
    assert names_in(race) == ["ann", "bob"]


def test_a_ninth_racer_and_a_blocked_one_are_refused(ann, bob):
    full = waiting(*(make_user(f"racer{n}") for n in range(8)))
    assert "This race is full" in text_of(press(browser_of(ann), full, "join"))
    friends.block(ann, bob)
    assert press(browser_of(bob), waiting(ann), "join").status_code == 403


@pytest.mark.parametrize(
    "sent", [{"minutes": "0"}, {"minutes": "61"}, {"minutes": "²"}, {"rules": "x"}]
)
def test_bad_choices_make_no_race(ann, sent):
    answer = browser_of(ann).post("/klondike/races/new/", {"rules": "relaxed-1"} | sent)
    assert (answer.status_code, Race.objects.count()) == (400, 0)


def test_with_no_winnable_deal_the_race_goes_on_waiting(ann, bob, monkeypatch):
    monkeypatch.setattr(pool, "take", lambda *_: None)
    race = waiting(ann, bob)
    assert "No winnable deal" in text_of(press(browser_of(ann), race, "start"))
    assert reread(race).is_waiting


def test_a_host_who_leaves_is_succeeded_and_the_last_to_leave_calls_it_off(ann, bob, wait):
    race = waiting(ann, bob)
    lobby.leave(ann, race)
    assert lobby.may_start(bob, reread(race))
    lobby.leave(bob, race)
    assert "called off" in text_of(press(browser_of(ann), race, "join"))
    started = running(ann, bob)
    wait(days=2)
    lobby.forget_unstarted()
    assert list(Race.objects.all()) == [started]


def test_anyone_may_start_once_the_host_has_been_away_two_minutes(ann, bob, monkeypatch):
    race = waiting(ann, bob)
    assert not lobby.may_start(bob, race)
    later = presence.time() + 121
    monkeypatch.setattr(presence, "time", lambda: later)
    press(browser_of(bob), race, "start")
    assert reread(race).contest


def test_only_a_friend_is_invited_and_sees_it_at_home_until_they_join(ann, bob):
    race, host, friend = waiting(ann), browser_of(ann), browser_of(bob)
    assert host.post(race.get_absolute_url(), {"invite": "bob"}).status_code == 403
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    host.post(race.get_absolute_url(), {"invite": "bob"})
    assert "invites you to a Klondike race" in text_of(friend.get("/"))
    press(friend, race, "join")
    assert "invites you" not in text_of(friend.get("/"))


def test_a_guest_who_logs_in_keeps_one_place(ann, bob):
    race = waiting(ann)
    for name in ("bob", "ann"):
        guest = Client()
        press(guest, race, "join")
        log_in(guest, name)
    assert names_in(race) == ["ann", "bob"]


def test_joining_first_locks_everyone_at_once_even_from_a_stale_page(four):
    """Two who each locked themselves and then the other would deadlock on PostgreSQL."""
    ann, bob, cal, _ = four
    stale = waiting(ann)
    assert len(stale.field) == 1
    lobby.join(bob, reread(stale))
    locks = mock.Mock()
    with mock.patch.multiple(lobby, hold_guests=locks, hold_players=locks):
        lobby.join(cal, stale)
    assert set(locks.call_args_list[0].args[0]) == {ann.pk, bob.pk, cal.pk}
