"""The daily deal. Each test begins at noon on 10 March 2027."""

import json
from datetime import date
from functools import partial

import pytest

from cardsite import wiring
from games import clock
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import daily
from games.klondike.deals import pool
from games.klondike.models import Daily
from games.leaderboard.achievements import medals
from games.models import DAILY_PRESETS, Game, Result, Unranked
from tests.accounts.visitors import browser_of, log_in, page_of, sign_up, text_of
from tests.games.boards import HTMX, look, play
from tests.games.klondike.contests.attempts import attempt, win
from tests.games.klondike.dealt import EASY_PACK
from tests.games.racing import race

pytestmark = pytest.mark.usefixtures("db", "wait")


def secrets(client, url):
    """The status of each way to learn a finished game's cards."""
    pages = [client.get(url + rest) for rest in ("record.json", "review/", "review/analysis/")]
    return [answer.status_code for answer in (*pages, client.post(f"{url}challenge/"))]


def test_everyone_gets_the_same_cards_until_midnight(ann, bob, client, wait):
    attempt(browser_of(ann))
    wait(hours=11, minutes=59)
    attempt(browser_of(bob))
    attempt(client)
    wait(minutes=1)
    attempt(browser_of(ann))
    games = Game.objects.order_by("pk")
    assert games[0].opening == games[1].opening == games[2].opening != games[3].opening
    assert [(game.day.day, game.unranked) for game in games] == [
        (10, ""),
        (10, ""),
        (10, Unranked.GUEST),
        (11, ""),
    ]


def test_there_is_one_attempt_at_each_preset(ann):
    client = browser_of(ann)
    url = attempt(client)
    assert attempt(client) == url != attempt(client, "classic-3")
    client.post(f"{url}give-up/")
    assert attempt(client) == attempt(client, day="2027-03-10") == url
    result = Result.objects.values_list("category", "day", "ranked", "won").get()
    assert result == ("daily", date(2027, 3, 10), True, False)


def test_a_double_click_makes_one_attempt(transactional_db, ann):
    daily.daily_for(daily.today(), "relaxed-1")
    first, second = race(partial(attempt, browser_of(ann)), partial(attempt, browser_of(ann)))
    assert first == second == Game.objects.get().get_absolute_url()


def test_an_attempt_and_an_ordinary_ranked_game_leave_each_other_open(ann):
    client = browser_of(ann)
    client.post("/klondike/new/", {"rules": "relaxed-1"})
    url = attempt(client)
    assert not Result.objects.exists()
    client.post(f"{url}new/")
    assert not Result.objects.filter(category="daily").exists()


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"day": "2027-03-11"}, "no daily deal for that day"),
        ({"day": "2027-03-09"}, "no daily deal for that day"),
        ({"day": "10/03/2027"}, "not a date"),
        ({"rules": "classic-1"}, "must be one of relaxed-1, relaxed-3, classic-3"),
    ],
)
def test_only_a_deal_that_has_been_drawn_can_be_played(client, sent, why):
    assert why in text_of(client.post("/klondike/daily/play/", {"rules": "relaxed-1"} | sent))
    assert not Daily.objects.exists()


def test_a_daily_is_never_a_deal_that_was_not_proved_winnable(client, solvers):
    solvers.is_busy = True
    assert client.post("/klondike/daily/play/", {"rules": "relaxed-1"}).status_code == 429
    assert not Daily.objects.exists()


def test_the_days_deals_are_drawn_once_even_if_nobody_comes(settings):
    settings.DEAL_POOL_SIZE = 1
    for chore in (daily.prepare_today, pool.restock_presets, *[daily.prepare_today] * 2):
        chore()
    assert sorted(Daily.objects.values_list("preset", flat=True)) == sorted(DAILY_PRESETS)


def test_the_solver_stays_out_while_the_day_is_open(ann, solvers):
    client = browser_of(ann)
    url, before = attempt(client), solvers.thoughts
    offered = page_of(client.get(url)).select("[data-advice]")
    assert [link["data-advice"] for link in offered] == ["free"]
    assert client.post(f"{url}advice/").status_code == 403
    play(client, url, "draw")
    Game.objects.update(assisted=True)
    assert "stays out of this deal" in text_of(client.get(f"{url}advice/", headers=HTMX))
    assert solvers.thoughts == before


@pytest.mark.usefixtures("easy_dailies")
def test_record_review_and_challenge_open_at_midnight(ann, wait):
    client = browser_of(ann)
    url = win(client).form["action"]
    assert secrets(client, url) == [403] * 4
    wait(hours=12)
    assert secrets(client, url) == [200, 200, 200, 302]


def test_nobody_else_sees_its_board_until_midnight(ann, bob, wait):
    url, other = attempt(browser_of(ann)), browser_of(bob)
    answers = [
        other.get(url),
        other.get(f"{url}advice/"),
        other.post(url, {"version": 0, "move": "draw"}, headers=HTMX),
        other.post(f"{url}back/", {"version": 0, "moves": 1}),
    ]
    assert [(each.status_code, "data-card" in each.text) for each in answers] == [(403, False)] * 4
    wait(hours=12)
    assert len(look(other, url).cards()) == 7


@pytest.mark.usefixtures("easy_dailies")
@pytest.mark.parametrize("way", ["restart", "import"])
def test_the_same_cards_dealt_again_are_unranked_and_as_sealed(ann, way):
    client = browser_of(ann)
    url = attempt(client)
    if way == "restart":
        url = client.post(f"{url}restart/").url
    else:
        record = Record(PRESETS["classic-1"], EASY_PACK[:28] + EASY_PACK[29:] + EASY_PACK[28:29])
        sent = {"rules": "classic-1", "deal": json.dumps(record.to_json())}
        url = client.post("/klondike/import/", sent).url
    why = "Casual" if way == "restart" else "not in your statistics"
    assert why in look(client, url).text("#standing")
    assert client.post(f"{url}advice/").status_code == 403
    client.post(f"{url}give-up/")
    assert secrets(client, url) == [403] * 4


@pytest.mark.parametrize("join", [partial(sign_up, name="eve"), partial(log_in, name="ann")])
def test_a_guest_gets_no_second_attempt_by_joining(client, ann, join):
    url = attempt(client)
    join(client)
    assert attempt(client) == url
    assert Game.objects.get().unranked == Unranked.GUEST


def test_scouting_as_a_guest_makes_the_accounts_open_attempt_assisted(client, ann):
    ranked = attempt(browser_of(ann))
    attempt(client)
    log_in(client, "ann")
    assert attempt(client) == ranked
    assert Game.objects.get(unranked="").assisted


@pytest.mark.usefixtures("easy_dailies")
def test_a_second_try_as_a_guest_arrives_as_a_replay_and_earns_nothing(client, ann):
    own = browser_of(ann)
    own.post(f"{attempt(own)}give-up/")
    win(client)
    log_in(client, "ann")
    results = ann.results.order_by("pk").values_list("category", "game__category", "won")
    assert list(results) == [("daily", "daily", False), ("known", "known", True)]
    assert medals.earned(ann.pk) == []


def test_a_second_try_that_is_still_open_outlasts_the_day(client, ann, wait):
    attempt(browser_of(ann))
    attempt(client)
    log_in(client, "ann")
    wait(hours=12)
    clock.tick(wiring.DUE)
    assert Game.objects.get(ended_at=None).category == "known"


def test_at_midnight_unfinished_attempts_become_losses(ann, wait):
    play(browser_of(ann), attempt(browser_of(ann)), "draw")
    wait(hours=11, minutes=59)
    clock.tick(wiring.DUE)
    assert not Result.objects.exists()
    wait(minutes=1)
    clock.tick(wiring.DUE)
    assert Result.objects.values_list("day", "ranked", "won").get() == (
        date(2027, 3, 10),
        True,
        False,
    )


def test_an_earlier_day_is_played_unranked_with_the_solver_at_hand(ann, bob, wait):
    attempt(browser_of(bob))
    wait(days=1)
    client = browser_of(ann)
    url = attempt(client, day="2027-03-10")
    first, late = Game.objects.order_by("pk")
    assert (late.opening, late.unranked, late.due_at) == (first.opening, Unranked.SEEN_DEAL, None)
    assert client.post(f"{url}advice/").status_code == 302


@pytest.mark.usefixtures("easy_dailies")
@pytest.mark.parametrize(
    ("days", "streak"), [("WWW", 3), ("WW-", 2), ("WWO", 2), ("WWL", 0), ("W-W", 1), ("WLW", 1)]
)
def test_a_streak_counts_the_days_won_in_a_row(ann, wait, days, streak):
    """Each day is won, lost, left open or missed, and the last is today."""
    client = browser_of(ann)
    for day in days:
        wait(days=1)
        if day == "W":
            win(client)
        elif day == "L":
            client.post(f"{attempt(client)}give-up/")
        elif day == "O":
            attempt(client)
    assert daily.streak(ann, "relaxed-1", daily.today()) == streak
    assert daily.streak(ann, "classic-3", daily.today()) == 0


@pytest.mark.usefixtures("easy_dailies")
def test_the_result_to_share_names_no_card_and_keeps_its_days_streak(ann, wait):
    client = browser_of(ann)
    url = attempt(client)
    wait(seconds=95)
    moves = win(client).version
    wait(days=5)
    assert look(client, url).form.select_one("#boast").text.splitlines() == [
        "Cardsite daily, 2027-03-10: Draw 1, unlimited passes",
        "🟩" * 10,
        f"Won in 1:35 and {moves} moves. Streak: 1.",
        "http://testserver/klondike/daily/",
    ]


@pytest.mark.usefixtures("easy_dailies")
def test_a_guest_may_peek_unasked_and_the_shared_result_admits_it(client):
    url = attempt(client)
    play(client, url, "AH>F undo")
    assert "Won with help" in win(client).text("#boast")
