from datetime import date, timedelta

import pytest
from django.test import Client

from accounts import site
from accounts.current_player import current_player
from accounts.models import SiteDetails, User
from games.engine.cards import write_cards
from games.klondike.contests.daily import play as play_daily
from games.klondike.models import Daily
from games.klondike.play import moving
from games.leaderboard.achievements import medals
from games.leaderboard.catalogue import tallies
from games.leaderboard.catalogue.periods import Period
from games.leaderboard.models import Standing
from tests.accounts.visitors import page_of, sign_up, text_of
from tests.games.klondike.dealt import EASY_PACK, easy_game, make_moves, won_game
from tests.games.leaderboard.results import LADDER, daily, klondike, names, rows, words_in

DAILY = "/leaderboard/klondike/daily/"


def guest_in(client):
    client.post("/klondike/new/", {"rules": "relaxed-1", "deal": "random"})
    return current_player(client.get("/history/").wsgi_request)


def test_three_lucky_wins_do_not_lead(ann, bob):
    for won in "WWW":
        klondike(ann, won == "W")
    for won in "WWWWLWWWWLWW":
        klondike(bob, won == "W")
    assert rows(LADDER) == ["1 bob 10 of 12 83% 3:20", "2 ann 3 of 3 100% 3:20"]
    assert tallies.proven_win_rate(3, 3) < tallies.proven_win_rate(20, 100)


def test_of_equal_wins_fewer_losses_go_first_and_no_wins_earn_no_place(four):
    for player, games in zip(four, ("LWWLW", "WWW", "LL", "LLLLLLLLLLLW"), strict=True):
        for game in games:
            klondike(player, game == "W")
    assert [row[:5] for row in rows(LADDER)] == ["1 bob", "2 ann", "3 dee", "– cal"]


def test_one_more_loss_never_leaves_a_record_level_or_better():
    for played in range(1, 30):
        for wins in range(1, played + 1):
            games = "W" * wins + "L" * (played - wins)
            assert tallies.WinRate(1, games).merit < tallies.WinRate(1, games + "L").merit


def test_the_ladder_forgets_all_but_the_latest_games(ann, monkeypatch):
    monkeypatch.setattr(tallies, "RECENT_GAMES", 2)
    for won in (False, True, True):
        klondike(ann, won)
    assert rows(LADDER) == ["1 ann 2 of 2 100% 3:20"]


@pytest.mark.parametrize("url", ["/leaderboard/", "/leaderboard/klondike/"])
def test_a_first_result_on_any_ladder_lists_a_player_as_provisional(client, ann, url):
    moving.give_up(ann, easy_game(ann, "classic-3"))
    board = page_of(client.get(url)).select_one(".head")
    assert "Random deal" in board.h2.text
    assert words_in(board.tbody) == "– ann provisional 0 of 1 0% –"


def test_presets_and_kinds_of_deal_do_not_share_a_board(four):
    ann, bob, cal, dee = four
    klondike(ann)
    klondike(bob, category="hard")
    klondike(cal, preset="classic-1")
    klondike(dee, category="known", unranked="seen-deal")
    daily(dee)
    assert names(LADDER) == ["ann"]
    assert names(f"{LADDER}?deal=hard") == ["bob"]
    assert names(f"{LADDER}?rules=classic-1") == ["cal"]
    assert names(f"{LADDER}?deal=random") == []


def test_records_are_each_players_best_clean_win(ann, bob):
    klondike(ann, seconds=100, moves=150)
    klondike(ann, seconds=300, moves=110)
    klondike(ann, won=False, seconds=5, moves=1)
    klondike(bob, seconds=200, moves=100)
    klondike(bob, seconds=50, moves=90, assisted=True)
    assert rows("/leaderboard/klondike/fastest/") == ["1 ann 1:40 150", "2 bob 3:20 100"]
    assert rows("/leaderboard/klondike/fewest/") == ["1 bob 100 3:20", "2 ann 110 5:00"]


def test_an_assisted_win_is_no_win_on_the_ladder_and_ends_a_streak(ann):
    for assisted in (False, False, True, False):
        klondike(ann, assisted=assisted)
    assert "3 of 4" in rows(LADDER)[0]
    assert rows("/leaderboard/klondike/streak/") == ["1 ann 2 1"]


def test_a_record_links_to_its_replay(client, ann):
    won_game(ann)
    game = ann.results.get().game
    page = page_of(client.get("/leaderboard/klondike/fastest/?deal=random"))
    profile, replay = (link["href"] for link in page.select(".standings a"))
    assert (profile, replay) == ("/players/ann/", f"/klondike/{game.public_id}/review/")
    assert client.get(replay).status_code == client.get(profile).status_code == 200


def test_the_daily_has_clean_wins_then_assisted_wins_then_losses(four):
    ann, bob, cal, dee = four
    daily(ann, won=False, home=3, seconds=1)
    daily(bob, won=False, home=40)
    daily(cal, seconds=60, assisted=True)
    daily(dee, seconds=80_000)
    assert rows(DAILY) == [
        "1 dee 22:13:20 Won 120",
        "2 cal 1:00 Won with help 120",
        "3 bob 40 cards Lost 120",
        "4 ann 3 cards Lost 120",
    ]


def test_a_daily_game_is_not_linked_until_its_day_is_over(client, ann):
    old, new = daily(ann, days_ago=1), daily(ann)
    for url in (DAILY, "/leaderboard/", "/players/ann/"):
        assert new.public_id not in client.get(url).text
    assert old.public_id in client.get(DAILY, {"day": old.day}).text


def test_a_daily_that_is_played_late_takes_no_place_and_earns_nothing(ann, bob):
    day = daily(ann, days_ago=1, preset="relaxed-3").day
    Daily.objects.create(day=day, preset="relaxed-3", pack=write_cards(EASY_PACK))
    make_moves(bob, play_daily(bob, day, "relaxed-3"), "AS>F", auto_play=True)
    assert bob.results.get().won
    assert names(f"{DAILY}?rules=relaxed-3&day={day}") == ["ann"]
    assert medals.earned(bob.pk) == []


def test_weeks_begin_on_monday_and_months_on_the_first():
    sunday, monday = date(2027, 1, 31), date(2027, 2, 1)
    assert Period.WEEK.expiry(sunday) == Period.MONTH.expiry(sunday) == monday
    assert Period.WEEK.expiry(monday) == date(2027, 2, 8)
    assert Period.MONTH.expiry(monday) == date(2027, 3, 1)


@pytest.mark.parametrize("period", ["week", "month"])
def test_a_period_counts_only_its_own_games(ann, bob, period):
    klondike(ann, ago=timedelta(days=40))
    klondike(bob, ago=timedelta(days=40))
    klondike(bob, won=False)
    assert rows(f"{LADDER}?period={period}") == ["– bob 0 of 1 0% –"]
    assert names(f"{LADDER}?period=all") == ["ann", "bob"]


def test_a_guest_is_shown_where_they_would_stand_and_takes_no_place(ann, bob):
    client = Client()
    guest = guest_in(client)
    for player, seconds in ((ann, 100), (bob, 300)):
        klondike(player, seconds=seconds)
    klondike(guest, seconds=200, unranked="guest")
    klondike(guest, seconds=1, unranked="guest", category="known")
    url = "/leaderboard/klondike/fastest/"
    pinned = words_in(page_of(client.get(url)).select_one("tfoot"))
    assert pinned.startswith("2 You would be here")
    assert "3:20" in pinned
    assert "You would be here" in text_of(client.get("/leaderboard/"))
    assert rows(url) == ["1 ann 1:40 120", "2 bob 5:00 120"]
    assert not Standing.objects.filter(user=guest, listed=True).exists()


def test_a_guests_row_outlasts_other_games_and_signing_up(db, monkeypatch):
    monkeypatch.setattr("games.leaderboard.pages.guests.LATEST_GAMES", 2)
    client = Client()
    guest = guest_in(client)
    for deal in ("easy", "known", "known"):
        klondike(guest, unranked="guest", category=deal)
    assert "1 You would be here Sign up to rank your next games" in text_of(client.get(LADDER))
    sign_up(client, "eve")
    assert "1 You would be here Guest games are not ranked." in text_of(client.get(LADDER))
    assert "You would be here" in text_of(client.get("/leaderboard/"))
    assert "You would be here" not in text_of(client.get("/players/eve/"))
    klondike(User.objects.get(username="eve"))
    assert "You would be here" not in text_of(client.get(LADDER))


def test_closed_registration_invites_no_guest_to_sign_up(db):
    client = Client()
    klondike(guest_in(client), unranked="guest")
    site.remember(SiteDetails(is_open=False))
    pages = ("/", "/klondike/", "/leaderboard/", LADDER, "/history/", "/accounts/login/")
    for url in (*pages, "/accounts/settings/", "/accounts/signup/"):
        response = client.get(url)
        assert "sign up" not in text_of(response).lower()
        assert not page_of(response).select("a[href*=signup]:not(.language-link)")


def test_a_guests_games_become_statistics_but_not_standings(db):
    client = Client()
    klondike(guest_in(client), unranked="guest")
    sign_up(client, "eve")
    assert "Draw 1, unlimited passes 100% 1 of 1" in text_of(client.get("/players/eve/"))
    assert names(LADDER) == []
