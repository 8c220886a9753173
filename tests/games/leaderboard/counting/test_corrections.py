"""Whatever happens to games and accounts, the standings stay what a rebuild would make them."""

from datetime import timedelta
from functools import partial
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection

from games.klondike.play import moving
from games.leaderboard.catalogue.periods import today
from games.leaderboard.counting import bands, standings
from games.leaderboard.models import Census, Progress, Rating, RecountDue, Standing
from games.leaderboard.rating import ratings
from games.store import set_void
from tests.accounts.visitors import browser_of, text_of
from tests.games.klondike.dealt import easy_game
from tests.games.leaderboard.results import (
    LADDER,
    RATING,
    all_fours,
    assert_a_rebuild_changes_nothing,
    daily,
    figures,
    klondike,
    names,
    players,
    rows,
)
from tests.games.racing import race

PARTNERS = "/leaderboard/allfours/partners/"


@pytest.fixture
def change(django_capture_on_commit_callbacks):
    def change(user, **fields):
        vars(user).update(fields)
        with django_capture_on_commit_callbacks(execute=True):
            user.save(update_fields=list(fields))

    return change


def test_the_command_makes_lost_figures_again(four):
    all_fours(four[:2], four[2:])
    klondike(four[0])
    daily(four[1])
    before, said = figures(), StringIO()
    Rating.objects.update(mu=0)
    Standing.objects.filter(user=four[0]).delete()
    call_command("rebuild_standings", stdout=said)
    assert figures() == before
    assert said.getvalue() == f"Rebuilt 4 ratings and {len(before['standings'])} standings.\n"


def test_migrating_counts_again_what_an_earlier_release_stored(ann):
    klondike(ann)
    before = figures()
    Progress.objects.all().delete()
    Standing.objects.update(figures={"of": "another shape"})
    RecountDue.objects.create()
    call_command("migrate", verbosity=0)
    assert figures() == before
    assert not RecountDue.objects.exists()


def test_voiding_a_record_brings_back_the_one_before(ann):
    klondike(ann, seconds=200)
    suspect = klondike(ann, seconds=3)
    set_void(suspect.pk, True)
    assert rows("/leaderboard/klondike/fastest/") == ["1 ann 3:20 120"]
    assert "Voided Klondike" in text_of(browser_of(None).get("/players/ann/"))


def test_voiding_corrects_those_who_met_its_players_later_and_can_be_undone(db):
    a, b, c, d, e, f, g = players(7)
    suspect = all_fours((a, b), (c, d))
    all_fours((e, f), (a, g))
    before = figures()
    assert len(set_void(suspect.pk, True)) == 4
    assert set_void(suspect.pk, True) == []
    assert names(RATING) == ["p04", "p05", "p00", "p06"]
    assert len({abs(rating.change) for rating in Rating.objects.all()}) == 1
    assert_a_rebuild_changes_nothing()
    set_void(suspect.pk, False)
    assert figures() == before


@pytest.mark.parametrize("field", ["is_listed", "is_active"])
def test_a_player_who_is_taken_out_gives_up_their_places_until_put_back(four, change, field):
    ann, bob, cal, dee = four
    all_fours((ann, bob), (cal, dee))
    change(bob, **{field: False})
    klondike(bob)
    assert [row[:5] for row in rows(RATING)] == ["1 ann", "2 cal", "2 dee"]
    assert names(PARTNERS) == ["cal", "dee"]
    assert names(LADDER) == []
    assert_a_rebuild_changes_nothing()
    change(bob, **{field: True})
    assert names(PARTNERS) == ["ann", "bob", "cal", "dee"]
    assert names(LADDER) == ["bob"]


def test_a_new_name_shows_at_once(client, ann, change):
    klondike(ann)
    change(ann, username="anne")
    assert names(LADDER) == ["anne"]
    assert client.get("/players/ann/").status_code == 404


def test_a_deleted_player_leaves_the_boards_and_nobody_elses_rating_moves(client, four):
    ann, bob, cal, dee = four
    all_fours((ann, bob), (cal, dee))
    before = figures()["ratings"]
    ann.delete()
    assert [row[:5] for row in rows(RATING)] == ["1 bob", "2 cal", "2 dee"]
    assert names(PARTNERS) == ["cal", "dee"]
    assert "With someone" in text_of(client.get("/players/bob/"))
    assert_a_rebuild_changes_nothing()
    assert figures()["ratings"] == before


def test_weeks_and_months_that_are_over_are_cleared_away(ann, monkeypatch):
    klondike(ann)
    for module in ("standings", "rows"):
        name = f"games.leaderboard.counting.{module}.today"
        monkeypatch.setattr(name, lambda: today() + timedelta(days=31))
    standings.forget_past_periods()
    assert {each.board.split("/")[3] for each in Census.objects.all()} == {"all"}
    assert_a_rebuild_changes_nothing()


def test_a_long_muddle_of_events_ends_where_a_rebuild_does(db, monkeypatch, change):
    monkeypatch.setattr(bands, "WIDEST", 4)
    monkeypatch.setattr(ratings, "GAMES_AT_A_TIME", 4)
    chance, field, games = Random(7), players(9), []
    for step in range(70):
        ago, (a, b, c, d) = timedelta(hours=5 * (70 - step)), chance.sample(field, 4)
        if step % 2:
            games.append(all_fours((a, b), (c, d), ago, hang_jacks=chance.randrange(3)))
        else:
            games.append(klondike(a, chance.random() < 0.6, chance.randrange(60, 70), ago=ago))
        if step % 9 == 8:
            set_void(chance.choice(games).pk, chance.random() < 0.8)
        if step % 13 == 12:
            change(a, is_listed=not a.is_listed)
        if step == 50:
            field.remove(d)
            d.delete()
    assert_a_rebuild_changes_nothing()


def test_games_that_end_together_are_each_counted_once(transactional_db):
    a, b, c, d = players(4)
    game = easy_game(a)
    twice = [partial(moving.give_up, a, type(game).objects.get(pk=game.pk)) for _ in range(2)]
    tables = [((a, b), (c, d)), ((d, c), (b, a)), ((a, c), (d, b))]
    race(*twice, *(partial(all_fours, *table) for table in tables))
    assert rows(f"{LADDER}?deal=random") == ["– p00 0 of 1 0% –"]
    assert sorted(Rating.objects.values_list("games", flat=True)) == [1] * 4 + [2] * 4 + [3] * 4
    assert_a_rebuild_changes_nothing()


def test_counting_a_game_takes_a_fixed_number_of_queries(
    four, django_assert_num_queries, monkeypatch
):
    all_fours(four[:2], four[2:])
    monkeypatch.setattr(standings, "hear_of", lambda ending: None)
    table, solitaire = all_fours(four[:2], four[2:]), klondike(four[0])
    for game, queries in ((table, 16), (solitaire, 10)):
        results = list(game.results.all())
        with django_assert_num_queries(queries + (connection.vendor == "postgresql")):
            standings.count_game(results)
