from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.allfours.table.options import Choices
from games.clubs.models import Club, Role
from games.engine.allfours.rules import Rules
from games.events.models import Event
from tests.events.making import make_event, started
from tests.events.pressing import browser_of, people

pytestmark = pytest.mark.django_db

NEXT_YEAR = timezone.now().year + 1


@pytest.fixture
def ann():
    return people("ann")[0]


def set_up(user, at="/events/new/", **fields):
    return browser_of(user).post(at, {"name": "The Cup", "format": "knockout"} | fields)


def club_of(user, role=Role.OWNER):
    club = Club.objects.create(name="Jacks", table_choices=Choices(Rules(target=7)).as_fields())
    club.members.create(user=user, role=role)
    return club


def test_control_codes_and_marks_that_reorder_text_are_left_out(ann):
    assert set_up(ann, name="\u3164\u202e").status_code == 400
    set_up(ann, name="The\u202e\x1bCup", description="One\rTwo\x07")
    event = Event.objects.get()
    assert (event.name, event.description) == ("The Cup", "One\nTwo")


def test_a_name_and_a_format_are_enough(ann):
    answer = set_up(ann)
    event = Event.objects.get()
    assert answer.url == event.get_absolute_url()
    assert (event.grace, event.starts_at, event.entry_size) == (180, None, 2)
    assert event.table_choices == Choices(Rules(), rated=True).as_fields()
    assert list(event.organisers.all()) == [ann]
    assert not event.entries.exists()


def test_the_published_fields(ann):
    set_up(ann, format="round_robin", rules="club", best_of=3, grace=10, players=2)
    event = Event.objects.get()
    assert (event.format, event.grace, event.entry_size) == ("round_robin", 10, 1)
    assert event.table_choices["best_of"] == 3
    assert Rules(**event.table_choices["rules"]).preset == "club"


def test_teams_play_to_a_target_or_a_number_of_games_but_not_both(ann):
    set_up(ann, players="teams", team_tables=4, team_scoring="target", team_target=22, team_games=5)
    event = Event.objects.get()
    assert (event.entry_size, event.team_target, event.team_games) == (8, 22, None)


def test_what_does_not_apply_is_ignored_even_if_wrong(ann):
    set_up(ann, groups="many", go_through=3, ends_at="2001-01-01T10:00", team_tables=99)
    event = Event.objects.get()
    assert (event.groups, event.go_through, event.ends_at, event.team_tables) == (1, 0, None, 1)


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"name": "  "}, "name"),
        ({"format": ""}, "format"),
        ({"grace": 9}, "grace"),
        ({"best_of": 2}, "best_of"),
        ({"rules": "poker"}, "__all__"),
        ({"starts_at": "2001-01-01T10:00"}, "starts_at"),
        ({"starts_at": "9999-12-31T23:59", "time_zone": "America/New_York"}, "starts_at"),
        ({"time_zone": "../Mars"}, "time_zone"),
        ({"format": "lime", "players": "teams"}, "players"),
        ({"format": "lime", "is_weekly": "true"}, "is_weekly"),
        ({"format": "round_robin", "go_through": 1}, "go_through"),
    ],
)
def test_a_fault_is_marked_and_nothing_typed_is_lost(ann, fields, wrong):
    answer = set_up(ann, description="Bring <rum>", **fields)
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, [wrong])
    assert "errorlist" in answer.text
    assert "Bring &lt;rum&gt;" in answer.text
    assert not Event.objects.exists()


def test_a_time_is_read_and_shown_again_in_its_zone(ann):
    set_up(ann, starts_at=f"{NEXT_YEAR}-06-01T19:00", time_zone="America/Port_of_Spain")
    event = Event.objects.get()
    assert event.starts_at == datetime(NEXT_YEAR, 6, 1, 23, tzinfo=UTC)
    assert event.deadlines.exists()
    assert (
        f"{NEXT_YEAR}-06-01T19:00" in browser_of(ann).get(f"{event.get_absolute_url()}edit/").text
    )


def test_a_double_tap_makes_one_event_and_there_is_a_rate(ann, limit):
    limit("new_event", 3)
    assert set_up(ann).url == set_up(ann).url != set_up(ann, name="The Plate").url
    assert set_up(ann, name="The Bowl").status_code == 429
    assert Event.objects.count() == 2


def test_a_visitor_logs_in_and_comes_back(client):
    assert client.get("/events/new/").url.endswith("?next=/events/new/")


def test_a_clubs_event_has_its_house_rules(ann):
    club = club_of(ann)
    form = browser_of(ann).get(f"/events/new/?club={club.public_id}").text
    assert f'value="{club.public_id}" selected' in form
    assert 'value="custom" checked' in form
    set_up(ann, club=club.public_id, members_only="on")
    event = Event.objects.get()
    assert (event.club, event.members_only) == (club, True)
    assert (event.table_choices["rules"]["target"], event.table_choices["rated"]) == (7, False)


def test_a_member_cannot_set_up_a_clubs_event(ann):
    answer = set_up(ann, club=club_of(ann, Role.MEMBER).public_id)
    assert "Choose a club that you run." in answer.text


def test_an_organiser_edits_it_until_it_starts(ann):
    event = make_event(2, by=ann, starts_at=timezone.now() + timedelta(minutes=5))
    event.entries.update(is_checked_in=True)
    edit = f"{event.get_absolute_url()}edit/"
    assert set_up(people("bob")[0], edit).status_code == 403
    assert "People have entered" in set_up(ann, edit, players=2).text
    set_up(ann, edit, name="The Plate", starts_at=f"{NEXT_YEAR}-06-01T19:00")
    event.refresh_from_db()
    assert (event.name, event.acts.get().kind) == ("The Plate", "retimed")
    assert not event.entries.filter(is_checked_in=True).exists()
    assert set_up(ann, f"{started(2, by=ann).get_absolute_url()}edit/").status_code == 409
