"""The daily's calendar, countdown and places. Each test begins at noon on 10 March 2027."""

import pytest

from games.klondike.contests import daily, daily_places
from games.models import Result
from games.store import set_void
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.games.boards import look, play
from tests.games.klondike.contests.attempts import attempt, win

pytestmark = pytest.mark.usefixtures("db", "wait", "easy_dailies")


def test_the_calendar_shows_how_each_day_went(ann, bob, wait):
    client = browser_of(ann)
    win(client)
    wait(days=1)
    client.post(f"{attempt(client)}give-up/")
    wait(days=1)
    attempt(browser_of(bob))
    wait(days=2)
    calendar = page_of(client.get("/klondike/daily/")).select_one(".calendar")
    assert [day.get_text(" ") for day in calendar.select("a")] == ["10 Won", "11 Lost"]
    assert [day["value"] for day in calendar.select("button")] == ["2027-03-12", "2027-03-14"]


def test_the_calendar_pages_back_to_the_first_deal_and_on_to_today(client, wait):
    attempt(client)
    wait(days=30)

    def months(query):
        links = page_of(client.get(f"/klondike/daily/{query}")).select(".months a")
        return [link["href"].removesuffix("#calendar") for link in links]

    assert months("") == months("?month=2999-01") == ["?month=2027-03"]
    assert months("?month=2027-03") == ["?month=2027-04"]
    assert client.get("/klondike/daily/?month=March").status_code == 400


def march(client, rules="relaxed-1"):
    return page_of(client.get(f"/klondike/daily/?month=2027-03&rules={rules}"))


@pytest.mark.parametrize("page", ["/", "/klondike/daily/"])
def test_the_countdown_runs_to_midnight(client, page):
    countdown = page_of(client.get(page)).select_one("[data-countdown]")
    assert int(countdown["data-countdown"]) == 12 * 3600
    assert countdown.time["datetime"] == "2027-03-11T00:00:00+00:00"


def test_an_earlier_day_is_offered_only_when_there_is_one_to_play(client, wait):
    daily.daily_for(daily.today(), "relaxed-1")
    assert "Pick an earlier day" not in march(client).text
    wait(days=1)
    assert "Pick an earlier day" in march(client).text
    win(client, day="2027-03-10")
    assert "Pick an earlier day" not in march(client).text


def test_an_earlier_day_is_resumed_and_marked_as_late(ann, wait):
    daily.daily_for(daily.today(), "relaxed-3")
    wait(days=1)
    client, day = browser_of(ann), {"rules": "relaxed-3", "day": "2027-03-10"}
    url = attempt(client, **day)
    play(client, url, "AS>F")
    assert attempt(client, **day) == url
    assert "Daily deal of March 10, late" in client.get("/").text


def test_a_late_win_is_shown_and_shared_as_late(ann, wait):
    daily.daily_for(daily.today(), "relaxed-1")
    wait(days=1)
    client = browser_of(ann)
    assert "Won late" in win(client, day="2027-03-10").text("#boast")
    assert [day.get_text(" ") for day in march(client).select(".calendar a")] == ["10 Won late"]
    assert not march(client, "relaxed-3").select(".calendar a")
    assert daily.streak(ann, "relaxed-1", daily.today()) == 0


@pytest.mark.parametrize(("on_time", "metal"), [(True, "gold"), (False, "silver")])
def test_a_full_month_wins_a_trophy_which_a_voided_game_takes_back(ann, wait, on_time, metal):
    client = browser_of(ann)
    wait(days=20)
    daily.daily_for(daily.today(), "relaxed-1")
    if on_time:
        win(client)
        assert march(client).select_one(".prize h3").text == "1 of 2 days won"
    wait(days=1)
    win(client)
    wait(days=1)
    if not on_time:
        assert not march(client).select(".trophy.gold, .trophy.silver")
        win(client, day="2027-03-30")
    assert march(client).select(f".trophy.{metal}")
    set_void(Result.objects.latest("pk").game_id, True)
    assert march(client).select_one(".prize h3").text == "1 of 2 days won"


def test_places_go_by_time_then_help_then_cards_and_leave_guests_out(client, wait):
    slow, fast, tied, helped, close, far = (browser_of(make_user(name)) for name in "abcdef")
    attempt(slow)
    wait(seconds=60)
    play(helped, attempt(helped), "AH>F undo", agree="on")
    play(close, attempt(close), "AS>F")
    for each in (far, close):
        each.post(f"{attempt(each)}give-up/")
    for each in (helped, slow, fast, tied, client):
        win(each)
    places = {
        result.user.display_name: daily_places.place_of(result).number
        for result in Result.objects.all()
    }
    assert places == {"b": 1, "c": 2, "a": 3, "d": 4, "e": 5, "f": 6, "Guest": 3}
    told = look(slow, attempt(slow)).text(".daily-place")
    assert told == "Your place: 3 of 6. 67% have won so far."
    assert "Your place would be 3 of 7." in look(client, attempt(client)).text(".daily-place")
