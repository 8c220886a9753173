import pytest
from django.utils.html import escape

from accounts import friends
from accounts.models import User
from games.leaderboard.counting import bands, standings
from games.leaderboard.models import Census
from games.leaderboard.pages import listing
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.leaderboard.results import (
    LADDER,
    RATING,
    all_fours,
    daily,
    klondike,
    names,
    players,
    rows,
    words_in,
)

FASTEST = "/leaderboard/klondike/fastest/"
SECONDS = [30, 10, 20, 20, 20, 20, 50, 40, 5, 60, 20]


@pytest.fixture
def field(db, monkeypatch):
    """Eleven players, on pages of three and in bands of at most four."""
    monkeypatch.setattr(listing, "ROWS", 3)
    monkeypatch.setattr(bands, "WIDEST", 4)
    field = players(len(SECONDS))
    for player, seconds in zip(field, SECONDS, strict=True):
        klondike(player, seconds=seconds)
    standings.fold_censuses()
    return field


def befriend(one, other):
    friends.befriend(one, other)
    friends.befriend(other, one)


def test_equals_share_a_rank_across_pages_and_bands(field):
    listed = [row.split()[:2] for page in (1, 2, 3, 4) for row in rows(f"{FASTEST}?page={page}")]
    assert [int(rank) for rank, _ in listed] == [1, 2, 3, 3, 3, 3, 3, 8, 9, 10, 11]
    assert [int(name[1:]) for _, name in listed] == [8, 1, 2, 3, 4, 5, 10, 0, 7, 6, 9]
    assert len(Census.objects.get(board__startswith="fastest", board__endswith="all/").bands) > 2


def test_the_readers_row_is_pinned_with_its_rank_unless_it_is_on_the_page(field):
    assert rows(FASTEST, field[7], "tfoot") == ["9 p07 Go to your place 0:40 120"]
    assert rows(f"{FASTEST}?page=3", field[7], "tfoot") == []
    assert names(f"{FASTEST}?page=mine", field[10]) == ["p10", "p00", "p07"]
    assert names(f"{FASTEST}?page=mine") == names(FASTEST)


def test_the_overview_pins_a_reader_who_is_not_among_the_leaders(field):
    (loser,) = User.objects.bulk_create([User(username="zed")])
    for won in (True, False):
        klondike(loser, won)
    assert rows("/leaderboard/", loser, "tfoot") == ["12 zed 1 of 2 50% 3:20"]
    assert "You are #12 of 12" in text_of(browser_of(loser).get("/leaderboard/"))
    assert "zed" not in text_of(browser_of(None).get("/leaderboard/"))


def test_the_overview_shows_the_readers_own_ladder_before_busier_ones(four):
    for deal in ("easy", "medium", "hard", "random"):
        for player in four[1:3]:
            klondike(player, category=deal)
    klondike(four[0], preset="classic-1")
    for reader, ladder in ((four[0], "classic-1"), (None, "relaxed-1")):
        main = page_of(browser_of(reader).get("/leaderboard/")).select(".head")
        assert [each.h2.contents[0].strip() for each in main] == ["Klondike", "All Fours"]
        assert f"?rules={ladder}&" in main[0].select_one(".whole")["href"]


def test_the_other_boards_name_their_leader_only_once_someone_has_won(ann, bob):
    for deal in ("easy", "easy", "medium"):
        klondike(ann, category=deal)
    klondike(bob, won=False, category="hard")
    others = page_of(browser_of(ann).get("/leaderboard/")).select(".other-boards li")
    assert words_in(others[0]).endswith("ann · 1 of 1 You: #1")
    assert words_in(others[1]).endswith("No leader yet")
    assert "bob · 0 of 1 · provisional" in text_of(browser_of(None).get("/leaderboard/klondike/"))


def test_a_medal_takes_a_win_and_more_than_a_few_games(client, ann, bob):
    daily(ann)
    daily(bob, won=False)
    klondike(ann)
    medals = page_of(client.get("/leaderboard/klondike/")).select(".place:is(.gold, .silver)")
    assert [words_in(medal.parent) for medal in medals] == ["1 ann · 3:20"]


def test_friends_are_ranked_among_themselves(field):
    for friend in (0, 1, 2, 3):
        befriend(field[9], field[friend])
    friends.befriend(field[9], field[8])
    url = f"{FASTEST}?among=friends"
    assert [row[:5] for row in rows(url, field[9])] == ["1 p01", "2 p02", "2 p03"]
    assert rows(url, field[9], "tfoot")[0].startswith("5 p09")
    assert names(f"{url}&page=mine", field[9]) == ["p00", "p09"]
    assert "Log in to see" in text_of(browser_of(None).get(url))


def test_among_friends_are_the_partnerships_that_a_friend_is_in(four):
    ann, bob, cal, dee = four
    (reader,) = players(1)
    all_fours((ann, bob), (cal, dee))
    befriend(reader, dee)
    assert names("/leaderboard/allfours/partners/?among=friends", reader) == ["cal", "dee"]


def test_a_link_changes_one_choice_and_keeps_the_others(client, db):
    page = page_of(client.get(f"{LADDER}?rules=classic-1&deal=hard&period=week&among=friends"))
    links = {link.text: link["href"] for link in page.select(".measures a, .filters a")}
    assert links["Fastest wins"] == f"{FASTEST}?rules=classic-1&deal=hard&period=week&among=friends"
    assert links["All time"] == f"{LADDER}?rules=classic-1&deal=hard&among=friends"
    assert {client.get(link).status_code for link in links.values()} == {200}


@pytest.mark.parametrize(
    ("url", "status", "why"),
    [
        (f"{LADDER}?page=0", 400, "“page” must be a whole number from 1"),
        (f"{LADDER}?page=first", 400, "“page” must be"),
        (f"{LADDER}?page={'9' * 5000}", 400, "“page” must be"),
        (f"{LADDER}?page=2", 404, "This list ends before page 2."),
        (f"{LADDER}?period=year", 400, "must be one of week, month, all"),
        (f"{LADDER}?among=%00", 400, "must be one of everyone, friends"),
        (f"{LADDER}?rules=classic", 400, "must be one of relaxed-1"),
        (f"{LADDER}?deal=daily", 400, "must be one of easy, medium, hard, random"),
        ("/leaderboard/klondike/daily/?day=2027-02-30", 400, "“day” must be a date"),
        ("/leaderboard/klondike/daily/?day=9999-12-31", 404, "no daily deal for that day"),
        ("/leaderboard/klondike/daily/?day=0001-01-01", 404, "no daily deal for that day"),
        ("/leaderboard/klondike/rating/", 404, "Choose from: daily, ladder"),
        ("/leaderboard/allfours/career/", 404, "There is no such board."),
        ("/players/nobody/", 404, "No player is called “nobody”."),
        ("/players/%00/", 404, "No player is called"),
        ("/players/ann/?page=999999", 404, "This list ends before page"),
        ("/players/ann/?game=chess", 400, "must be one of klondike, allfours"),
        ("/statistics/?rules=chess", 400, "must be one of relaxed-1"),
        ("/statistics/?deal=%00", 400, "must be one of all, easy"),
        ("/history/?page=-1", 400, "“page” must be"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_address_is_told_what_is_wrong(client, ann, url, status, why):
    response = client.get(url)
    assert response.status_code == status
    assert why in text_of(response)


def test_a_name_stays_text(client, four):
    name = '<i onclick="x">&'
    all_fours(four[:2], four[2:])
    User.objects.filter(pk=four[1].pk).update(username=name)
    for url in ("/leaderboard/", RATING, "/players/ann/"):
        html = client.get(url).text
        assert escape(name) in html
        assert "<i onclick" not in html


@pytest.mark.parametrize(
    ("url", "queries"),
    [
        ("/leaderboard/", 9),
        ("/leaderboard/klondike/", 9),
        (f"{LADDER}?page=2", 10),
        (f"{LADDER}?page=mine", 11),
        (f"{LADDER}?among=friends", 8),
        ("/leaderboard/allfours/partners/", 10),
        ("/players/p00/", 19),
        ("/statistics/", 8),
        ("/achievements/", 5),
        ("/history/", 8),
    ],
)
def test_a_page_takes_a_fixed_number_of_queries(
    db, monkeypatch, django_assert_num_queries, url, queries
):
    """Two of them find the reader, one their friend requests, and one a match that awaits them."""
    monkeypatch.setattr(listing, "ROWS", 2)
    a, b, c, d = players(4)
    befriend(a, b)
    for player in (a, b, c, d):
        klondike(player)
        klondike(player, category="hard")
        daily(player)
    all_fours((a, b), (c, d))
    all_fours((a, c), (b, d))
    client = browser_of(b)
    with django_assert_num_queries(queries):
        assert client.get(url).status_code == 200
