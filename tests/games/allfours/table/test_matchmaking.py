"""Who meets whom by "play now", when people come in pairs, twice, or not for long."""

from games.allfours.models import Table
from games.allfours.table import presence
from games.models import Game
from tests.accounts.visitors import browser_of, make_user
from tests.games.allfours.table.test_lobby import listed, play_now
from tests.games.allfours.tables import (
    ask,
    reread,
    seen_by,
    sitters,
    stay_away,
    waiting_table,
    wander_off,
)


def follow(player, table):
    """The table at which a player's page ends up."""
    response = browser_of(player).get(table.get_absolute_url(), follow=True)
    return Table.objects.get(public_id=response.request["PATH_INFO"].split("/")[2])


def pair_up(host, partner):
    table = play_now(host, partner="on")
    ask(partner, table, sit=2)
    return follow(host, table)


def test_pressing_again_leads_back_to_the_game_that_it_started(four):
    table = [play_now(player) for player in four][-1]
    assert {play_now(four[3]), play_now(four[0], "club"), play_now(four[1], partner="on")} == {
        table
    }
    ask(four[3], table, do="leave")
    assert play_now(four[3]) != table


def test_a_player_waits_in_one_queue_at_a_time(ann):
    classic = play_now(ann)
    assert play_now(ann, partner="on") == play_now(ann, partner="on")
    assert sitters(classic) == {}


def test_three_singles_and_a_pair_make_a_game_and_the_last_single_waits_on(four):
    ann, bob, cal, dee = four
    eve = make_user("eve")
    singles, *_ = [play_now(player) for player in (ann, bob, cal)]
    playing = pair_up(dee, eve)
    assert sitters(playing) == {0: "dee", 2: "eve", 1: "ann", 3: "bob"}
    assert Game.objects.get().unranked == ""
    assert follow(ann, singles) == follow(bob, singles) == playing
    assert sitters(follow(cal, singles)) == {0: "cal"}


def test_partners_are_not_parted_when_one_looks_away(four):
    ann, bob, cal, dee = four
    table = pair_up(ann, bob)
    wander_off(bob, table)
    assert play_now(cal) == play_now(dee) == table
    assert not Game.objects.exists()
    seen_by(bob, table)
    assert [seat.user for seat in Game.objects.get().seats.all()] == [ann, cal, bob, dee]


def test_a_pair_stands_aside_while_one_stays_away_and_then_joins_again(four):
    ann, bob, cal, dee = four
    table = pair_up(ann, bob)
    wander_off(bob, table)
    play_now(cal)
    play_now(dee)
    stay_away(bob, table)
    assert sitters(follow(cal, table)) == {0: "cal", 2: "dee"}
    assert seen_by(ann, follow(ann, table)).text(".prompt") == "Waiting for bob"
    assert sitters(follow(bob, table)) == {0: "cal", 1: "ann", 2: "dee", 3: "bob"}
    assert Game.objects.count() == 1


def test_one_whose_partner_leaves_is_not_given_a_stranger(four):
    ann, bob, cal, _ = four
    table = pair_up(ann, bob)
    ask(bob, table, free=2)
    assert "kept" in ask(cal, table, 409, sit=2).refusal
    assert sitters(follow(ann, table)) == {0: "ann"}
    assert play_now(cal) != follow(ann, table)


def test_one_persons_tables_take_one_line_of_the_lobby(ann, bob, monkeypatch):
    monkeypatch.setattr("games.allfours.table.lobby._MOST_CONSIDERED", 6)
    others = waiting_table(bob, public=True)
    newest = [waiting_table(ann, public=True) for _ in range(8)][-1]
    assert listed() == [newest.get_absolute_url(), others.get_absolute_url()]


def test_a_reload_or_a_closed_second_tab_loses_nobody_their_place(ann, bob):
    table = play_now(ann)
    presence.depart(table.public_id, ann.pk)
    assert presence.away_from(reread(table)) == [0]
    ask(bob, table, sit=2)
    assert sitters(table) == {0: "ann", 2: "bob"}
