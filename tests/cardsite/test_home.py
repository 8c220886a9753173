"""The home page, and the list of unfinished games."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import friends
from accounts.preferences import save_preferences
from games.ai.allfours.bots import Level
from games.allfours.play.referee import REFEREE
from games.allfours.table import presence, seating
from games.engine.klondike.rules import Rules
from games.klondike.contests import challenges, daily
from games.klondike.play import dealing
from games.models import Game, Result
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import reread, sitters, started_table, waiting_table, wander_off
from tests.games.klondike.dealt import easy_game, won_game
from tests.games.klondike.forms import path_of, press

pytestmark = pytest.mark.django_db


def listed(client, url="/"):
    return [link["href"] for link in page_of(client.get(url)).select(".resume .rows a")]


def dismiss(client, page="/"):
    return press(client, client.get(page), "Dismiss")


def play_klondike(client):
    form = page_of(client.get("/")).select_one(".games form")
    client.post(form["action"], {each["name"]: each["value"] for each in form.select("[name]")})
    return Game.objects.latest("pk")


def test_play_deals_the_rules_last_chosen_and_keeps_to_casual(ann):
    client = browser_of(ann)
    first = play_klondike(client)
    assert (first.preset, first.unranked) == ("relaxed-1", "")
    won_game(ann, "classic-1")
    daily.play(ann, daily.today(), "relaxed-1")
    save_preferences(ann, {"ranked": False})
    second = play_klondike(client)
    assert (second.preset, bool(second.unranked)) == ("classic-1", True)


def test_both_kinds_are_in_one_list_by_when_they_were_last_played(ann, monkeypatch):
    monkeypatch.setattr("cardsite.views.AT_A_TIME", 4)
    made = [
        dealing.deal(ann, Rules(passes=3)) if number % 2 else started_table([ann])
        for number in range(10)
    ]
    Game.objects.filter(pk=made[0].game_id).update(moved_at=timezone.now() + timedelta(hours=1))
    urls = [each.get_absolute_url() for each in (made[0], *made[:0:-1])]
    client = browser_of(ann)
    assert listed(client) == urls[:8]
    assert page_of(client.get("/")).find("a", href="/unfinished/").text.startswith("See all 10")
    assert [url for n in "123" for url in listed(client, f"/unfinished/?page={n}")] == urls


def test_games_dealt_alike_have_a_date_and_their_own_cards(ann):
    for _ in range(3):
        dealing.deal(ann, Rules(passes=3))
    rows = page_of(browser_of(ann).get("/unfinished/")).select(".resume .rows li")
    assert len({row.time["datetime"] for row in rows}) == 3
    assert len({str(row.select_one(".thumb")) for row in rows}) > 1


def test_a_casual_game_is_dismissed_at_once_and_its_loss_is_kept(ann):
    dealing.deal(ann, Rules(passes=3))
    client = browser_of(ann)
    assert path_of(dismiss(client, "/unfinished/")) == "/unfinished/"
    assert (listed(client), Result.objects.get().won) == ([], False)


@pytest.mark.parametrize("stake", ["ranked", "daily", "challenge", "experts"])
def test_a_loss_that_others_see_is_asked_about_and_counted_once(ann, bob, stake):
    begin = {
        "ranked": lambda: easy_game(ann),
        "daily": lambda: daily.play(ann, daily.today(), "relaxed-1"),
        "challenge": lambda: challenges.accept(ann, challenges.issue(bob, won_game(bob))),
        "experts": lambda: started_table([ann], level=Level.EXPERT),
    }
    begin[stake]()
    client = browser_of(ann)
    question = dismiss(client)
    assert "Dismiss this game?" in text_of(question)
    assert not ann.results.exists()
    assert [path_of(press(client, question, "Give it up")) for _ in range(2)] == ["/", "/"]
    lost = ann.results.get()
    assert (lost.won, lost.ranked) == (False, stake in ("ranked", "daily"))
    assert lost.details.get("against_experts", False) == (stake == "experts")
    assert listed(client) == []


def test_a_waiting_table_is_left_by_a_guest_and_closed_by_its_host(ann, bob, cal):
    table = waiting_table(ann)
    seating.sit(bob, table, 1)
    seating.sit(cal, table, 2)
    dismiss(browser_of(bob))
    assert sitters(table) == {0: "ann", 2: "cal"}
    host = browser_of(ann)
    question = dismiss(host)
    assert "Everyone loses their seat" in text_of(question)
    press(host, question, "Give it up")
    assert reread(table).closed_at


def test_an_answer_about_a_waiting_table_does_not_give_up_the_game_that_began(four):
    ann, *others = four
    table, client = waiting_table(ann), browser_of(ann)
    seating.sit(others[0], table, 1)
    question = dismiss(client)
    seating.sit(others[1], table, 2)
    seating.sit(others[2], table, 3)
    again = press(client, question, "Give it up")
    assert "ranked loss" in text_of(again)
    assert not REFEREE.load(reread(table).game).attendance.gone
    home = press(client, again, "Give it up")
    game = reread(table).game
    assert (REFEREE.load(game).attendance.gone, game.is_over) == ({0}, False)
    assert "A bot is holding your seat" in text_of(home)
    assert not page_of(home).select(".dismiss")


def test_nobody_else_can_dismiss_a_game(ann, bob):
    for each in (easy_game(ann), started_table([ann])):
        for other in (bob, None):
            browser_of(other).post(f"{each.get_absolute_url()}dismiss/", {"agree": each.public_id})
    assert len(listed(browser_of(ann))) == 2


@pytest.mark.parametrize("back", ["https://example.com/", "//example.com/", "home", ""])
def test_dismissing_leads_back_only_to_this_site(ann, back):
    url = dealing.deal(ann, Rules(passes=3)).get_absolute_url()
    assert browser_of(ann).post(f"{url}dismiss/", {"next": back}).url == "/"


def test_only_a_friend_who_is_at_a_public_table_is_shown(ann, bob, cal):
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    hidden = [waiting_table(bob), waiting_table(cal, public=True), started_table([bob])]
    shown = waiting_table(bob, public=True)
    presence.arrive(hidden[0].public_id, bob.pk)
    page = browser_of(ann).get("/")
    assert [each["href"] for each in page_of(page).select(".friends .rows a")] == [
        shown.get_absolute_url()
    ]
    assert not any(table.public_id in page.text for table in hidden)
    wander_off(bob, shown)
    assert "No friend is at a public table" in text_of(browser_of(ann).get("/"))


@pytest.mark.parametrize("spectators", [True, False])
def test_a_friends_game_is_offered_only_if_it_can_be_watched(ann, bob, cal, spectators):
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    table = started_table([bob, cal], public=True, spectators=spectators)
    assert (table.public_id in browser_of(ann).get("/").text) == spectators
