import pytest

from games.klondike import actions
from games.leaderboard import views
from games.leaderboard.standings import proven_win_rate, standings
from games.models import Kind
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import played_out, set_score, started_table, state_of
from tests.games.klondike.deals import easy_game, won_game


def lose(player, rules="relaxed-1"):
    actions.give_up(player, easy_game(player, rules))


def places(kind=Kind.KLONDIKE, preset="relaxed-1"):
    return [(row.rank, row.name, row.wins, row.played) for row in standings(kind, preset)]


def names_on(client, url):
    return [name.text for name in page_of(client.get(url)).select(".standings bdi")]


def test_three_lucky_wins_do_not_lead():
    assert proven_win_rate(3, 3) < proven_win_rate(30, 40)
    assert proven_win_rate(0, 5) == 0


def test_players_are_placed_by_their_wins_and_equal_records_share_a_rank(four):
    ann, bob, cal, dee = four
    for winner in (dee, bob, ann):
        won_game(winner)
    lose(ann)
    lose(cal)
    assert places() == [(1, "bob", 1, 1), (1, "dee", 1, 1), (3, "ann", 1, 2), (4, "cal", 0, 1)]


def test_only_wins_count_for_the_fastest_and_the_fewest_moves(ann):
    lose(ann)
    win = won_game(ann).results.get()
    (row,) = standings(Kind.KLONDIKE, "relaxed-1")
    assert (row.fastest, row.fewest_moves, row.win_percent) == (win.duration, win.moves, 50)


def test_other_presets_unranked_games_and_deactivated_players_are_left_out(ann, bob):
    lose(ann, "classic-1")
    lose(ann, {"draw": 3})
    lose(bob)
    bob.is_active = False
    bob.save()
    assert places() == []
    assert places(preset=None) == [(1, "ann", 0, 1)]


@pytest.mark.parametrize("url", ["/leaderboard/", "/leaderboard/klondike/"])
def test_a_first_result_lists_a_player_as_provisional(client, ann, url):
    lose(ann)
    assert "ann provisional 0/1" in text_of(client.get(url))


def test_a_rated_game_of_all_fours_lists_all_four_with_the_winners_first(client, four):
    table = started_table(four)
    set_score(table, 13, 13)
    winner = state_of(played_out(table, four)).winner
    expected = [player.username for player in four[winner::2] + four[1 - winner :: 2]]
    assert names_on(client, "/leaderboard/allfours/") == expected
    assert names_on(client, "/leaderboard/klondike/") == []


def test_a_reader_below_the_leaders_sees_their_own_row(four, monkeypatch):
    monkeypatch.setattr(views, "ROWS", 2)
    for player in four:
        lose(player)
    assert names_on(browser_of(four[3]), "/leaderboard/klondike/") == ["ann", "bob", "dee"]
