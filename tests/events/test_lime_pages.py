from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.events.display.personal import players
from games.events.models import Event
from tests.accounts.visitors import page_of
from tests.events import making, pressing
from tests.events.test_lime import evening, user, waiting, weekly_lime, wins

pytestmark = pytest.mark.django_db


def press(letter, event, button=None, **fields):
    client, url = Client(), event.get_absolute_url()
    client.force_login(user(letter))
    answer = client.post(url, {"do": button, **fields}, follow=True) if button else client.get(url)
    making.settle(event)
    return page_of(answer)


def words_in(page, selector):
    return " ".join(page.select_one(selector).get_text(" ").split())


def test_the_page_takes_people_in_at_any_time_and_shows_each_their_place():
    event = evening("ab cd e")
    assert "Waiting for g to accept" in words_in(
        press("f", event, "enter", partner=user("g").username), "#own-place"
    )
    page = press("g", event, "accept")
    assert "number 2 in the queue" in words_in(page, "#own-place")
    assert words_in(page, "#queue [data-mine]") == "You f & g"
    assert "a & b" in words_in(page, "#lime-tables")
    assert press("a", event).select("a[data-match]")
    press("f", event, "withdraw")
    press("z", event, "unqueue", player="e")
    assert waiting(event) == "g"


def test_the_files_the_winners_and_the_trophy_are_by_person(client):
    event = evening("a b cd e")
    press("b", event, "last_match")
    wins(event, "ab")
    press("z", event, "end")
    wins(event, "ae")
    url = event.get_absolute_url()
    results = client.get(f"{url}results.json").json()
    assert [(row["player"], row["won"]) for row in results["tally"][:2]] == [("a", 2), ("b", 1)]
    sides = {entry["id"]: "".join(entry["players"]) for entry in results["entries"]}
    assert [sides[each] for each in results["standings"]] == ["ab", "ae", "cd"]
    assert b'1,"a",2,2,2,0,2' in b"".join(client.get(f"{url}standings.csv").streaming_content)
    for page in ("", "hall/", "results/"):
        assert words_in(page_of(client.get(url + page)), ".champions").strip("\u2068\u2069") == "a"
    assert [len(players.trophies(user(letter).pk, None)) for letter in "ab"] == [1, 0]


def test_an_old_link_leads_to_the_next_lime():
    event = making.settle(weekly_lime(timezone.now() - timedelta(days=1)))
    link = press("a", event).select_one("#next-week a")
    assert link["href"] == event.next_week.get_absolute_url()


def test_the_result_sheet_says_each_losers_place_in_the_queue():
    event = evening("ab cd ef g")
    assert "when one ends, or when 1 more player comes" in words_in(press("g", event), "#own-place")
    wins(event, "ab")
    assert "number 2 in the queue" in pressing.page(user("c"), event, "next/")


def test_a_weekly_lime_with_no_end_lasts_the_usual_three_hours():
    starts_at = f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"
    sent = {"name": "Fridays", "format": "lime", "is_weekly": "true", "starts_at": starts_at}
    pressing.browser_of(user("z")).post("/events/new/", sent)
    event = Event.objects.get(is_weekly=True)
    assert event.ends_at - event.starts_at == timedelta(hours=3)
