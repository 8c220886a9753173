import csv
import io
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from bs4 import BeautifulSoup

from accounts.deletion import delete_promptly, delete_user
from games.clubs.models import Club
from games.engine.competitions.results import How, Result
from games.events.display.personal import players
from games.events.display.public import chalks
from games.events.models import Event, Format
from games.events.running.locking import changing
from games.events.running.matches import ties
from tests.events import making

pytestmark = pytest.mark.django_db
NOON = datetime(2040, 3, 1, 16, tzinfo=UTC)


def get(client, event, rest="", **headers):
    return client.get(event.get_absolute_url() + rest, headers=headers)


def read(client, event, rest=""):
    answer = get(client, event, rest)
    assert answer.status_code == 200
    return BeautifulSoup(answer.content, "html.parser")


def home_wins(event, tie, hang_jacks=(0, 0)):
    sides = tie.home.number, tie.away.number
    with changing(event):
        ties.decide(tie, Result(sides, (1, 0), hang_jacks, sides[0], How.PLAYED))
    return making.settle(event)


def finished(event):
    while waiting := making.open_ties(event):
        home_wins(event, waiting[0], (0, 1))
    return event


def test_results_have_byes_and_future_rounds(client):
    results = get(client, making.started(3), "results.json").json()
    assert (results["status"], results["standings"]) == ("playing", [])
    assert [(m["round"], m["sides"], m["winner"], m["how"]) for m in results["matches"]] == [
        (1, [1, None], 1, "bye"),
        (1, [2, 3], None, None),
        (2, [1, None], None, None),
    ]


def test_a_reader_opens_at_their_own_match_and_nobody_else_is_marked(client):
    event = making.started(3)
    client.force_login(making.players_of(event.entries.get(number=1))[0])
    page = read(client, event)
    assert page.select_one(".column.shown h3").text == "Final"
    assert {each["data-entry"] for each in page.select("[data-mine]")} == {"1"}
    client.logout()
    page = read(client, event, "?round=²&group=99")
    assert page.select_one(".column.shown h3").text == "Semi-finals"
    assert not page.select("[data-mine]")
    table = making.table_of(making.open_ties(event)[0])
    assert page.find("a", string="Watch")["href"] == table.get_absolute_url()
    making.say_ready(table)
    assert list(chalks.in_play(event.pk)) == [table.get_absolute_url()]


def test_the_draw_is_read_once_for_all_and_a_poll_costs_nothing(client, django_assert_num_queries):
    event = making.started(4)
    read(client, event)
    with django_assert_num_queries(1):
        assert b"Watch" in get(client, event, **{"HX-Request": "true"}).content
    assert get(client, event, **{"X-Revision": str(event.revision)}).status_code == 204


def test_a_new_name_or_a_deletion_is_shown_at_once(client, django_capture_on_commit_callbacks):
    event = finished(making.started(2))
    one, other = making.players_of(event.entries.get(number=1))
    read(client, event)
    with django_capture_on_commit_callbacks(execute=True):
        one.username = "renamed"
        one.save()
    assert "renamed" in read(client, event).select_one(".champions").text
    with django_capture_on_commit_callbacks(execute=True):
        delete_user(other)
    assert read(client, event).select_one(".champions").text == "renamed and Someone"


def test_a_heavy_player_is_someone_before_their_rows_have_gone(
    client, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr("accounts.hooks.is_heavy", [lambda user_id: True])
    event = finished(making.started(2))
    one, other = making.players_of(event.entries.get(number=1))
    with django_capture_on_commit_callbacks(execute=True):
        delete_promptly(other)
    assert read(client, event).select_one(".champions").text == f"{one.username} and Someone"


def test_a_group_says_which_tie_break_decided(client):
    event = making.started(3, Format.ROUND_ROBIN)
    assert "Placed by" not in read(client, event).select_one("tbody").text
    finished(event)
    assert read(client, event).select_one("tbody").text.count("Placed by seeding") == 3
    assert read(client, event, "hall/?page=2").select("tbody tr")


def test_the_hall_shows_a_small_group_and_its_matches_at_once(client):
    small = read(client, making.started(5, Format.ROUND_ROBIN), "hall/")
    assert (len(small.select("tbody tr")), len(small.select(".meeting.live"))) == (5, 2)
    large = making.started(7, Format.ROUND_ROBIN)
    assert not read(client, large, "hall/").select(".meeting")
    assert len(read(client, large, "hall/?page=2").select(".meeting.live")) == 3


def test_a_player_is_shown_the_round_of_the_match_that_they_are_called_to(client):
    event = making.started(5, Format.ROUND_ROBIN)
    making.win(making.open_ties(event)[0])
    called = making.open_ties(event)
    assert max(tie.round for tie in called) > 2
    for entry in (side for tie in called for side in (tie.home, tie.away)):
        client.force_login(making.players_of(entry)[0])
        assert read(client, event).select(".meeting.live [data-mine]")


def test_winners_have_a_trophy_that_keeps_an_unlisted_link_and_follows_the_places(client):
    event = finished(making.started(2))
    assert "Most hang jacks: 1" in read(client, event, "results/").text
    winner = making.players_of(event.entries.get(place=1))[0]
    profile = client.get(f"/players/{winner.username}/").text
    assert event.name in profile
    assert event.public_id not in profile
    assert players.export(winner.pk)["events_entered"][0]["place"] == 1
    event.entries.filter(place=1).update(place=2)
    assert event.name not in client.get(f"/players/{winner.username}/").text


def test_names_stay_text(client):
    event = making.make_event(1, team_tables=2, team_games=1)
    making.enter(event, name='=1+<i data-entry="1">')
    making.start(event)
    page = read(client, event)
    assert len(page.select(".at-tables li")) == 2
    assert not page.select("i[data-entry]")
    for name, column in (("results.csv", "away"), ("standings.csv", "entry")):
        text = b"".join(get(client, event, name).streaming_content).decode("utf-8-sig")
        assert list(csv.DictReader(io.StringIO(text)))[-1][column].startswith("'=1+")
    assert b"<svg" in get(client, event, "qr.svg").content


def test_calendars(client):
    def items(event):
        return icalendar.Calendar.from_ical(get(client, event, "calendar.ics").content).events

    name = "Cup;\nEND:VEVENT"
    league = making.started(3, Format.ROUND_ROBIN, days_between_rounds=7, name=name)
    first, second, _ = items(league)
    assert first["summary"] == f"{name}: Round 1"
    assert round((second.start - first.start) / timedelta(days=1)) == 7
    when = {"starts_at": NOON, "ends_at": NOON + timedelta(hours=2), "time_zone": "Europe/London"}
    [lime] = items(making.make_event(0, Format.LIME, is_weekly=True, **when))
    assert (lime["rrule"]["freq"], lime.start, lime.end) == (["WEEKLY"], NOON, when["ends_at"])
    assert get(client, making.make_event(), "calendar.ics").status_code == 409


def test_only_open_clubs_events_and_ones_own_are_listed(client, ann):
    open_club = Club.objects.create(name="Open")
    making.make_event(name="Listed", club=open_club)
    making.make_event(name="Members", club=open_club, members_only=True)
    making.make_event(name="Private", club=Club.objects.create(name="Shut", joining="invitation"))
    making.make_event(name="Own", by=ann)

    def listed():
        page = BeautifulSoup(client.get("/events/").content, "html.parser")
        return {each.text for each in page.select(".rows strong")}

    assert listed() == {"Listed"}
    client.force_login(ann)
    assert listed() == {"Listed", "Own"}


def test_a_page_with_a_form_does_not_reload_itself(client, ann):
    event = making.make_event()
    assert 'http-equiv="refresh"' in get(client, event).text
    client.force_login(ann)
    assert 'http-equiv="refresh"' not in get(client, event).text


def test_staff_find_rename_and_cancel_an_event(admin_client):
    event = making.started(2, name="Rude words")
    assert "Rude words" in admin_client.get("/admin/events/event/?q=rude").text
    acts = f"/admin/events/event/{event.pk}/do/"
    admin_client.post(f"{acts}rename/", {"name": "Polite", "reason": "Rude"})
    admin_client.post(f"{acts}cancel/", {"reason": "Spam"}, follow=True)
    assert Event.objects.values_list("name", "outcome").get() == ("Polite", "cancelled")
