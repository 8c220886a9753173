"""Matches of several games, and rematches."""

from functools import partial

import pytest
from django.core.cache import cache

from games.allfours.play.referee import REFEREE
from games.allfours.table import matches
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of
from tests.games.allfours.tables import (
    ask,
    reread,
    run_out_the_clock,
    seen_by,
    sitters,
    started_table,
    won_by,
)
from tests.games.racing import race


def partner_of_ann(table):
    return sitters(table)[2]


def test_a_match_goes_on_until_a_team_has_most_of_its_games(four):
    table = started_table(four, best_of=3)
    stamps = [table.stamp]
    for team in (0, 1):
        stamps.append(won_by(team, table).stamp)
        assert seen_by(four[0], table).values_of("rematch") == []
        run_out_the_clock()
        stamps.append(reread(table).stamp)
        assert not reread(table).game.is_over
    assert seen_by(four[0], table).text(".bullseyes b") == "1–1"
    assert won_by(1, table).game.due_at is None
    assert stamps == sorted(set(stamps))

    board = seen_by(four[1], table)
    assert board.text(".result h2") == "We won the match!"
    rows = [row.get_text(" ").split() for row in board.form.select(".result tr")]
    scores = [[str(points) for points in game.score[::-1]] for game in table.match.games.all()]
    assert [row[-2:] for row in rows[1:5]] == [*scores, ["2", "1"]]
    assert Game.objects.filter(unranked="").count() == 3


def test_a_tables_record_is_that_of_its_last_finished_game(four):
    table = won_by(0, started_table(four, best_of=3))
    run_out_the_clock()
    response = browser_of(None).get(f"{table.get_absolute_url()}record.json")
    assert table.game.public_id in response["Content-Disposition"]


def test_a_game_that_begins_with_a_bot_standing_in_is_not_rated(four):
    table = started_table(four, best_of=3)
    ask(four[2], table, do="leave")
    won_by(0, table)
    run_out_the_clock()
    game = reread(table).game
    assert (game.unranked, REFEREE.load(game).attendance.gone) == (Unranked.BOTS, {2})


def test_two_clocks_start_the_next_game_once(transactional_db, four):
    table = won_by(0, started_table(four, best_of=3))
    race(*[partial(matches.start_next_game, reread(table).game) for _ in range(2)])
    assert Game.objects.count() == 2


def test_a_rematch_takes_one_tap_from_each(four):
    table = won_by(0, started_table(four))
    assert "Waiting for bob, cal and dee." in ask(four[0], table, rematch="same").text(".asked")
    assert "ann wants a rematch" in seen_by(four[1], table).text(".asked")
    boards = [ask(player, table, rematch="same") for player in four[1:]]
    assert [board.form["data-phase"] for board in boards] == ["over", "over", "beg"]
    assert partner_of_ann(table) == "cal"


def test_swapping_goes_through_every_partnership(four):
    table, partners = started_table(four), []
    for _ in range(3):
        won_by(0, table)
        for player in four:
            ask(player, table, rematch="swap")
        partners.append(partner_of_ann(table))
    assert sorted(partners) == ["bob", "cal", "dee"]


def test_a_rematch_waits_until_everyone_wants_the_same(ann, bob):
    table = won_by(0, started_table([ann, bob]))
    ask(ann, table, rematch="same")
    assert ask(bob, table, rematch="swap").form["data-phase"] == "over"
    assert ask(ann, table, rematch="swap").form["data-phase"] == "beg"


def test_those_who_stay_go_on_without_those_who_went_home(four):
    table = won_by(0, started_table(four))
    assert "still here" in ask(four[1], table, 409, do="regroup").refusal
    cache.clear()
    seen_by(four[2], table)
    assert ask(four[1], table, do="regroup").values_of("sit") == ["0", "3"]
    assert reread(table).host == four[1]


@pytest.mark.parametrize(("who", "status"), [(0, 409), (3, 403)])
def test_only_players_get_a_rematch_and_only_at_the_end(four, who, status):
    ask(four[who], started_table(four[:2]), status, rematch="same")
    assert Game.objects.count() == 1


def test_a_guest_plays_again_at_once(db, client):
    url = client.post("/allfours/new/", {"bots": 3}).url
    won_by(0, Game.objects.get().table)
    assert client.post(f"{url}seats/", {"rematch": "same"}).url == url
    assert Game.objects.filter(ended_at=None).count() == 1
