from datetime import timedelta
from io import StringIO
from unittest import mock

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.deletion import delete_promptly, delete_user
from games import store
from games.ai.allfours.bots import Level
from games.allfours.table import matches, reserved, seating
from games.allfours.table.options import Choices
from games.clubs.models import Club, ClubRecount, ClubStanding
from games.clubs.play import counting, standings, tables
from games.clubs.play.counting import Period
from games.engine.allfours.rules import Rules
from games.models import Result
from tests.accounts.visitors import browser_of
from tests.clubs.members import crowd_into
from tests.games.allfours.tables import table_for_two, won_by


@pytest.fixture
def club(ann, bob):
    made = Club.objects.create(name="Arima Aces")
    made.members.create(user=ann)
    made.members.create(user=bob)
    return made


def play(club, host, other, winners):
    choices = Choices(Rules(players=2), clock=0, best_of=len(winners))
    table = tables.open_table(host, club, choices)
    seating.sit(other, table, 1)
    games = [won_by(winners[0], table).game]
    for winner in winners[1:]:
        matches.start_next_game(games[-1])
        games.append(won_by(winner, table).game)
    return games


def shown(club, period=Period.ALL):
    return [(x.name, x.played, x.won, x.bullseyes) for x in standings.lines(club, period)]


def rebuild():
    call_command("rebuild_club_standings", stdout=StringIO())


def test_the_standings_follow_results_voids_and_deletions(club, ann, bob):
    games = play(club, ann, bob, [0, 1, 0])
    assert shown(club) == [("ann", 1, 1, 2), ("bob", 1, 0, 1)]

    store.set_void(games[0].pk, True)
    store.set_void(games[2].pk, True)
    assert shown(club) == [("bob", 1, 1, 1), ("ann", 1, 0, 0)]
    store.set_void(games[0].pk, False)
    store.set_void(games[2].pk, False)

    delete_user(bob)
    assert shown(club) == [("ann", 1, 1, 2)]
    ClubStanding.objects.all().delete()
    rebuild()
    assert shown(club, Period.MONTH) == [("ann", 1, 1, 2)]


def test_a_heavy_player_leaves_the_club_before_their_rows_have_gone(club, bob, monkeypatch):
    monkeypatch.setattr("accounts.hooks.is_heavy", [lambda user_id: True])
    assert club.members.filter(user=bob).exists()
    delete_promptly(bob)
    assert not club.members.filter(user=bob).exists()


def test_a_rebuild_that_is_cut_short_is_finished_by_the_server(club, ann, bob, monkeypatch):
    play(club, ann, bob, [0])
    ClubStanding.objects.update(played=9)
    monkeypatch.setattr(counting, "PLAYERS_AT_A_TIME", 1)
    crashing = mock.Mock(wraps=counting.recount, side_effect=[mock.DEFAULT, KeyboardInterrupt])
    with mock.patch.object(counting, "recount", crashing), pytest.raises(KeyboardInterrupt):
        rebuild()
    counting.resume()
    assert shown(club) == [("ann", 1, 1, 1), ("bob", 9, 0, 0)]
    ClubRecount.objects.update(stepped_at=timezone.now() - counting.ABANDONED_AFTER)
    counting.resume()
    assert shown(club) == [("ann", 1, 1, 1), ("bob", 1, 0, 0)]
    assert not ClubRecount.objects.exists()


def test_each_period_has_its_own_games_and_hang_jacks(club, ann, bob):
    [old] = play(club, ann, bob, [0])
    old.results.update(ended_at=timezone.now() - timedelta(days=400), details={"hang_jacks": 2})
    [new] = play(club, ann, bob, [1])
    Result.objects.filter(game=new).update(details={"hang_jacks": 0})
    Result.objects.filter(game=new, user=bob).update(details={"hang_jacks": 1})
    rebuild()

    assert shown(club, Period.YEAR) == [("bob", 1, 1, 1), ("ann", 1, 0, 0)]
    ever = standings.lines(club, Period.ALL)
    assert [(x.rank, x.name, x.hang_jacks) for x in ever] == [(1, "bob", 3), (2, "ann", 2)]
    assert [standings.line_of(club, Period.ALL, user.pk) for user in (bob, ann)] == ever
    page = browser_of(ann).get(f"{club.get_absolute_url()}standings/?period=x&page=y")
    assert page.text.index("/players/bob/") < page.text.rindex("/players/ann/")


def test_bots_other_tables_and_strangers_are_left_out(club, ann, bob, cal):
    with_bots = tables.open_table(ann, club, Choices(Rules(), clock=0))
    seating.sit(bob, with_bots, 1)
    seating.seat_bots(ann, with_bots, {2: Level.BEGINNER, 3: Level.BEGINNER})
    won_by(0, with_bots)
    won_by(0, table_for_two([ann, bob]))
    assert shown(club) == []

    play(club, ann, cal, [1])
    assert shown(club) == [("ann", 1, 0, 0)]


def test_a_match_that_ends_unplayed_takes_no_clubs_lock(club, ann, bob):
    table = seating.open_reserved_table(Choices(Rules(players=2)), [ann, bob])
    tables.count_at(table, [club.pk])
    with mock.patch("games.clubs.play.counting.recount") as recount:
        reserved.end_match(table, None)
    assert table.matches.get().ended_at
    recount.assert_not_called()


@pytest.mark.django_db
def test_those_who_are_level_share_a_place_wherever_a_page_begins():
    club = Club.objects.create(name="Level")
    crowd_into(club, 6)
    for member, bullseyes in zip(club.members.all(), (1, 5, 3, 3, 3, 0), strict=True):
        club.standings.create(user=member.user, span="all", bullseyes=bullseyes)
    ranks = [1, 2, 2, 2, 5, 6]
    for start in range(6):
        lines = standings.lines(club, Period.ALL, start, start + 3)
        assert [line.rank for line in lines] == ranks[start : start + 3]
