from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.current_player import merge_guest
from accounts.models import User
from games.leaderboard.models import Rating
from games.leaderboard.rating import skill
from games.models import Game
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import started_table, won_by
from tests.games.leaderboard.results import RATING, all_fours, names, players, rows, words_in

EXPERTS = "/leaderboard/allfours/experts/"


def told(player, table):
    change = page_of(browser_of(player).get(table.get_absolute_url())).select_one(".rating-change")
    return change and words_in(change)


def test_a_rated_game_lists_all_four_as_provisional_with_the_winners_first(client, four):
    won_by(1, started_table(four))
    assert names(RATING) == ["bob", "dee", "ann", "cal"]
    assert text_of(client.get(RATING)).count("provisional 1") == 4
    assert [row.split()[0] for row in rows(RATING)] == ["1", "1", "3", "3"]


def test_each_player_is_told_their_own_change_after_a_rated_game(four):
    table = won_by(0, started_table(four))
    gain = Rating.objects.get(entrant=four[0].pk).change
    to_go = "Provisional for 19 more games."
    assert told(four[0], table) == f"Your rating {1500 + gain} (+{gain}) {to_go}"
    assert told(four[1], table) == f"Your rating {1500 - gain} (\N{MINUS SIGN}{gain}) {to_go}"
    assert told(None, table) is None


def test_a_table_reads_no_rating_until_a_rated_game_is_over(four):
    playing, friendly = started_table(four), won_by(0, started_table(four, rated=False))
    with CaptureQueriesContext(connection) as queries:
        assert told(four[0], playing) is told(four[0], friendly) is None
    assert not [query for query in queries if "leaderboard_rating" in query["sql"]]
    assert names(RATING) == []


def test_a_provisional_player_comes_after_every_established_one(db, monkeypatch):
    monkeypatch.setattr(skill, "PROVISIONAL_BELOW", 2)
    a, b, c, d, e, f = players(6)
    all_fours((a, b), (c, d))
    all_fours((e, f), (c, d))
    assert names(RATING)[:2] == ["p02", "p03"]


def test_a_partnership_has_one_line_whoever_sits_where(four):
    ann, bob, cal, dee = four
    all_fours((ann, bob), (cal, dee))
    all_fours((bob, ann), (dee, cal))
    all_fours((ann, cal), (bob, dee))
    url = "/leaderboard/allfours/partners/"
    assert rows(url)[:2] == ["1 ann & bob 2 of 2 100%", "2 ann & cal 1 of 1 100%"]
    mine = page_of(browser_of(bob).get(url)).select(".standings .mine .who")
    assert [words_in(each).split(" prov")[0] for each in mine] == ["ann & bob", "bob & dee"]


def test_bullseyes_and_hang_jacks_add_up_over_rated_games(four):
    ann, bob, cal, dee = four
    all_fours((ann, bob), (cal, dee), hang_jacks=1)
    all_fours((ann, cal), (bob, dee), hang_jacks=2)
    all_fours((dee, cal), (ann, bob), hang_jacks=5, unranked="friendly")
    bullseyes, hang_jacks = (rows(f"{RATING}{board}/") for board in ("bullseyes", "hang-jacks"))
    assert bullseyes == ["1 ann 2 2", "2 bob 1 2", "2 cal 1 2", "– dee 0 2"]
    assert hang_jacks == ["1 ann 3 2", "2 cal 2 2", "3 bob 1 2", "– dee 0 2"]


def test_games_against_experts_have_a_board_of_their_own(ann, bob):
    all_fours((ann, None), (None, None), unranked="bots", against_experts=True)
    all_fours((bob, None), (None, None), unranked="bots")
    assert rows(EXPERTS) == ["1 ann 1 of 1 100%"]
    assert names(RATING) == []


def test_a_guests_win_over_experts_does_not_follow_them_to_an_account(ann):
    guest = User.create_guest()
    all_fours((guest, None), (None, None), unranked="bots", against_experts=True)
    merge_guest(guest, ann)
    assert ann.results.count() == 1
    assert names(EXPERTS) == []


def test_take_them_on_deals_a_game_against_experts(client, ann):
    for _board_is_empty in (True, False):
        form = page_of(client.get(EXPERTS)).find("button", string="Take them on").parent
        client.post(form["action"], {each["name"]: each["value"] for each in form("input")})
        game = Game.objects.latest("pk")
        assert (game.preset, [seat.bot for seat in game.seating]) == (
            "classic",
            ["", *["expert"] * 3],
        )
        all_fours((ann, None), (None, None), unranked="bots", against_experts=True)
