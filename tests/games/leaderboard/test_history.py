from games.klondike import actions
from games.leaderboard import views
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import played_out, set_score, started_table
from tests.games.klondike.deals import easy_game, won_game


def listed(player, query=""):
    links = page_of(browser_of(player).get(f"/history/{query}")).select(".history a")
    return [link["href"] for link in links]


def test_a_player_sees_their_own_finished_games_newest_first(ann, bob):
    won_game(bob)
    klondike, table = won_game(ann), started_table([ann])
    set_score(table, 13, 13)
    played_out(table, [ann])
    easy_game(ann)
    assert listed(ann) == [table.game.get_absolute_url(), klondike.get_absolute_url()]
    assert "Unranked: played with bots" in text_of(browser_of(ann).get("/history/"))


def test_a_stranger_has_no_history(ann):
    won_game(ann)
    assert listed(None) == []


def test_history_is_paged_and_a_page_out_of_range_is_the_nearest(ann, monkeypatch):
    monkeypatch.setattr(views, "ROWS", 1)
    older, newer = easy_game(ann), easy_game(ann)
    actions.give_up(ann, newer)
    assert listed(ann, "?page=2") == listed(ann, "?page=99") == [older.get_absolute_url()]
    assert listed(ann, "?page=first") == [newer.get_absolute_url()]
