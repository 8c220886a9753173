from datetime import timedelta

from accounts import friends
from accounts.current_player import merge_guest
from accounts.models import User
from games.leaderboard.counting import places, standings
from games.leaderboard.models import Rating
from games.leaderboard.profile import graph, history
from games.leaderboard.templatetags.leaderboard import rating_change
from games.store import set_void
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import started_table, won_by
from tests.games.klondike.dealt import easy_game, won_game
from tests.games.leaderboard.results import all_fours, daily, klondike, rows, words_in


def shown(selector, url="/players/ann/", reader=None):
    return [words_in(each) for each in page_of(browser_of(reader).get(url)).select(selector)]


def links(url, reader=None):
    return [a["href"] for a in page_of(browser_of(reader).get(url)).select(".history a.game")]


def test_the_header_links_to_ones_own_profile(ann):
    assert page_of(browser_of(ann).get("/")).select("#account-menu a[href='/players/ann/']")


def test_a_profile_is_found_in_any_letter_case(client, ann):
    assert shown("h1", "/players/ANN/") == ["ann"]


def test_a_guest_and_a_deactivated_player_have_no_profile(client, ann):
    User.objects.filter(pk=ann.pk).update(is_active=False)
    for player in (ann, User.create_guest()):
        assert client.get(f"/players/{player.username}/").status_code == 404


def test_a_win_with_help_or_on_a_seen_deal_is_a_win_but_sets_no_record(ann):
    klondike(ann, seconds=90, moves=130)
    klondike(ann, seconds=10, moves=80, assisted=True)
    klondike(ann, seconds=1, moves=1, category="known", unranked="seen-deal")
    klondike(ann, won=False)
    klondike(ann, won=False, preset="", unranked="own-rules")
    assert shown(".career tbody tr") == [
        "Draw 1, unlimited passes 1 win with help 75% 3 of 4 1:30 130 3",
        "Custom 0% 0 of 1 – – 0",
    ]


def test_a_profile_has_all_fours_statistics_places_and_partners(four):
    ann, bob, cal, dee = four
    all_fours((ann, bob), (cal, dee), hang_jacks=2)
    all_fours((ann, cal), (bob, dee))
    all_fours((bob, dee), (ann, cal), unranked="friendly")
    assert shown(".career tbody tr") == ["Classic 67% 2 of 3 2 2 2"]
    assert shown(".partners li") == ["cal won 1 of 2", "bob won 1 of 1"]
    assert "Rating All Fours · provisional 1 of 4" in shown(".places li")


def test_the_graph_runs_from_the_rating_before_its_first_game(four, monkeypatch):
    monkeypatch.setattr(graph, "GAMES", 2)
    for days, winners in ((9, 0), (6, 0), (3, 2)):
        all_fours(four[winners:][:2], four[2 - winners :][:2], ago=timedelta(days))
    one, two, three = (r.points for r in Rating.objects.filter(entrant=four[0].pk).order_by("pk"))
    drawn = graph.graph_of(four[0].pk)
    assert (drawn.first, drawn.highest, drawn.last) == (one, two, three)
    across, down = zip(*(map(float, p.split(",")) for p in drawn.points.split()), strict=True)
    assert across == (0, 50, 100)
    assert 0 <= down[1] < min(down[0], down[2]) <= max(down) <= 100
    assert shown(".rating b") == [str(three)]


def test_history_is_newest_first_with_replays_and_no_open_game_or_table(client, four):
    ann, bob, *_ = four
    won_game(bob)
    solitaire, table, unfinished = won_game(ann), won_by(0, started_table(four)), easy_game(ann)
    replays = [table.game.get_absolute_url(), f"{solitaire.get_absolute_url()}review/"]
    assert links("/players/ann/") == replays
    assert links("/players/ann/?game=allfours") == replays[:1]
    assert links("/history/", ann) == [replays[0], solitaire.get_absolute_url()]
    assert "With cal , against bob & dee" in shown(".history li")[0]
    html = client.get("/players/ann/").text
    assert unfinished.public_id not in html
    assert table.public_id not in html


def test_a_stranger_has_no_history(ann):
    klondike(ann)
    assert links("/history/") == []


def test_history_is_paged(ann, monkeypatch):
    monkeypatch.setattr(history, "ROWS", 1)
    older, newer = klondike(ann), klondike(ann)
    assert links("/history/", ann) == [newer.get_absolute_url()]
    assert links("/history/?page=2", ann) == [older.get_absolute_url()]
    assert shown(".paging a", "/history/", ann) == ["Older"]
    assert shown(".paging a", "/history/?page=2", ann) == ["Newer"]


def test_a_profile_offers_friendship_to_another_account(ann, bob):
    assert shown(".tie", reader=ann) == shown(".tie") == []
    assert shown(".tie", reader=bob) == ["Add friend"]
    friends.befriend(bob, ann)
    assert shown(".tie", reader=bob) == ["Friend request sent"]
    assert "Accept friend request" in text_of(browser_of(ann).get("/players/bob/"))
    friends.befriend(ann, bob)
    assert shown(".tie", reader=bob) == ["Your friend"]


def test_a_profile_has_every_place_that_was_earned(four, monkeypatch):
    monkeypatch.setattr(places, "MARKS_AT_A_TIME", 4)
    ann, bob, cal, dee = four
    all_fours((ann, bob), (cal, dee), hang_jacks=1)
    all_fours((bob, dee), (cal, ann))
    all_fours((cal, ann), (bob, dee))
    klondike(ann)
    klondike(ann, won=False, category="hard")
    daily(ann)
    listed = shown(".places li")
    assert shown(".places a") == [
        *("Rating", "Partnerships", "Bullseyes", "Hang Jacks", "Wins", "Fastest wins"),
        *("Fewest moves", "Streaks", "Daily deal", "Partnerships"),
    ]
    assert listed[-1] == "Partnerships ann & cal · provisional 2 of 4"
    assert listed[5] == "Fastest wins Draw 1, unlimited passes · Winnable, easy 1 of 1"


def test_a_voided_game_is_not_called_ranked_and_counts_for_nothing(four):
    ann = four[0]
    klondike(ann)
    before = shown(".career tbody tr, .places li, .rating")
    for game in (klondike(ann), daily(ann), all_fours(four[:2], four[2:])):
        set_void(game.pk, True)
    assert shown(".career tbody tr, .places li, .rating") == before
    said = [("Ranked" in line, "Voided" in line) for line in shown(".history li")]
    assert said == [(False, True)] * 3 + [(True, False)]
    assert shown(".history bdi.up") == []
    assert rating_change(game.public_id, 0) == {}


def test_history_says_which_games_count_against_experts(ann):
    guest = User.create_guest()
    for player, counts in ((guest, True), (ann, False), (ann, True)):
        all_fours((player, None), (None, None), unranked="bots", against_experts=counts)
    merge_guest(guest, ann)
    assert [line.split(" · ")[1] for line in shown(".history .what")] == [
        "Counts against experts",
        "Casual",
        "Casual",
    ]


def test_a_practice_game_given_up_after_a_hint_is_listed_and_is_a_loss_to_the_experts(ann):
    game = all_fours(
        (ann, None), (None, None), unranked="bots", against_experts=True, abandoned=True
    )
    game.results.update(won=False, assisted=True, score=3)
    standings.recount([ann.pk])
    (line,) = shown(".history li")
    assert line.startswith("Gave up All Fours: Classic")
    assert line.endswith("Counts against experts · With help 3–9")
    assert rows("/leaderboard/allfours/experts/") == ["– ann 0 of 1 0%"]
