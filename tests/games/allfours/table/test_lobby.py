"""The lobby, codes, invitations and "play now"."""

from datetime import timedelta
from functools import partial
from unittest import mock

import pytest
import segno
from django.core.cache import cache
from django.utils import timezone

from accounts import friends
from games.allfours.models import Table
from games.allfours.table import lobby
from games.engine.allfours.rules import Rules
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import ask, reread, seen_by, sitters, started_table, waiting_table
from tests.games.racing import race


def listed():
    return [link["href"] for link in page_of(browser_of(None).get("/allfours/lobby/")).select("a")]


def play_now(player, rules="classic", **more):
    url = browser_of(player).post("/allfours/now/", {"rules": rules, **more}).url
    return Table.objects.get(public_id=url.split("/")[2])


def test_only_public_tables_are_listed(ann, bob):
    shown = [waiting_table(ann, public=True), started_table([ann, bob], public=True)]
    waiting_table(ann)
    started_table([ann, bob])
    started_table([ann, bob], public=True, spectators=False)
    assert listed() == [table.get_absolute_url() for table in shown]


def test_tables_that_everyone_has_left_are_not_listed(ann, bob):
    waiting_table(ann, public=True)
    started = started_table([ann, bob], public=True)
    for player in (ann, bob):
        ask(player, started, do="leave")
    cache.clear()
    assert listed() == []


def test_a_code_is_read_as_people_type_it(ann, client):
    table = waiting_table(ann)
    typed = f" {table.code[:3].upper()}-{table.code[3:]} "
    assert client.get("/allfours/join/", {"code": typed}).url == table.get_absolute_url()


@pytest.mark.parametrize(("code", "why"), [("abc", "has 6 letters"), ("zzzzz\u00e9", "No open")])
def test_a_wrong_code_is_explained(db, client, code, why):
    response = client.get("/allfours/join/", {"code": code})
    assert (response.status_code, why in text_of(response)) == (400, True)


def test_codes_cannot_be_tried_without_end(db, client, limit):
    limit("table_code", 2)
    answers = [client.get("/allfours/join/?code=aaaaaa").status_code for _ in range(3)]
    assert answers == [400, 400, 429]


def test_the_qr_code_holds_the_link(ann, client):
    url = waiting_table(ann).get_absolute_url()
    with mock.patch("segno.make_qr", wraps=segno.make_qr) as drawn:
        response = client.get(f"{url}qr.svg")
    assert drawn.call_args.args == (f"http://testserver{url}",)
    assert response.text.startswith('<svg xmlns="http://www.w3.org/2000/svg"')


def test_a_friend_is_told_of_an_invitation_at_once_and_finds_it_later(four):
    ann, bob, cal, _ = four
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    url = waiting_table(ann).get_absolute_url()
    with mock.patch("games.live.notify") as notify:
        assert browser_of(ann).post(f"{url}invite/", {"friend": "bob"}).status_code == 200
        assert browser_of(ann).post(f"{url}invite/", {"friend": "cal"}).status_code == 403
    assert [(call.args[0], call.args[1]["url"]) for call in notify.mock_calls] == [(bob.pk, url)]
    assert page_of(browser_of(bob).get("/")).select_one(".resume a")["href"] == url
    assert not page_of(browser_of(cal).get("/")).select(".resume a")


def test_four_who_play_now_meet_in_a_rated_game(four):
    assert len({play_now(player).pk for player in [four[0], *four]}) == 1
    assert Game.objects.get().unranked == ""


def test_four_who_play_now_at_the_same_moment_meet(transactional_db, four):
    race(*[partial(lobby.play_now, player, Rules()) for player in four])
    assert Table.objects.get().game.seats.count() == 4


def test_play_now_keeps_presets_and_blocked_players_apart(four):
    friends.block(four[0], four[2])
    tables = [play_now(four[0]), play_now(four[1], "club"), play_now(four[2])]
    assert len(set(tables)) == 3


def test_one_who_gave_up_waiting_is_not_dealt_in(four):
    table = play_now(four[0])
    play_now(four[1])
    cache.clear()
    seen_by(four[1], table)
    play_now(four[2])
    assert sitters(table) == {0: "cal", 2: "bob"}


def test_bots_are_offered_after_a_wait_and_make_the_game_unrated(ann, bob):
    table = play_now(ann)
    assert seen_by(ann, table).form.select("[hidden][data-show-in] [name=bots]")
    ask(ann, table, 409, bots="all")
    Table.objects.update(opened_at=timezone.now() - timedelta(seconds=21))
    assert not seen_by(ann, table).form.select("[data-show-in]")
    ask(bob, table, 403, bots="all")
    ask(ann, table, bots="all")
    assert reread(table).game.unranked == Unranked.BOTS


def test_two_partners_join_those_who_wait(four):
    ann, bob, cal, dee = four
    waiting = play_now(cal)
    ours = play_now(ann, partner="on")
    assert listed() == [waiting.get_absolute_url()]
    assert ask(bob, ours, 409, sit=1).values_of("sit") == ["2"]
    assert "data-moved" in ask(bob, ours, sit=2).form.attrs
    assert browser_of(ann).get(ours.get_absolute_url()).url == waiting.get_absolute_url()
    play_now(dee)
    assert sitters(waiting) == {0: "cal", 1: "ann", 2: "dee", 3: "bob"}


def test_two_pairs_meet(four):
    for host, partner in (four[:2], four[2:]):
        ask(partner, play_now(host, partner="on"), sit=2)
    assert [seat.user.username for seat in Game.objects.get().seats.all()] == [
        "ann",
        "cal",
        "bob",
        "dee",
    ]


def test_play_now_needs_an_account_and_a_preset(ann, client):
    assert client.post("/allfours/now/").url == "/accounts/signup/?next=/allfours/"
    response = browser_of(ann).post("/allfours/now/", {"rules": "custom", "target": 7})
    assert response.status_code == 400
