from datetime import timedelta

import pytest

from accounts import deletion, export, sanctions
from accounts.models import Sanction
from tests.accounts.visitors import make_user, page_of
from tests.clubs.members import club_of, press, roles_in, see


def test_the_last_owner_must_hand_over_first(ann, bob):
    club = club_of(ann, bob)
    for button in ("leave", "make_member", "make_organiser"):
        assert "You are the only owner" in press(ann, club, button, player=ann).text
    press(ann, club, "make_owner", player=bob)
    press(ann, club, "leave")
    assert "You are the only member" in press(bob, club, "leave").text
    assert roles_in(club) == {"bob": "owner"}


def test_an_organiser_has_power_only_over_ordinary_members(four):
    ann, bob, cal, dee = four
    club = club_of(*four)
    press(ann, club, "make_organiser", player=bob)
    for by, button, whom in [(bob, "bar", ann), (bob, "make_owner", bob), (cal, "remove", dee)]:
        assert press(by, club, button, "members/", player=whom).status_code == 403
    press(bob, club, "remove", player=dee)
    press(bob, club, "make_member", player=bob)
    assert roles_in(club) == {"ann": "owner", "bob": "member", "cal": "member"}


def test_a_club_passes_to_an_organiser_then_a_member_and_then_closes(four):
    ann, bob, cal, dee = four
    club = club_of(*four)
    press(ann, club, "make_organiser", player=dee)
    for leaver, heir in [(ann, "dee"), (dee, "bob"), (bob, "cal")]:
        deletion.delete_user(leaver)
        assert [name for name, role in roles_in(club).items() if role == "owner"] == [heir]
    deletion.delete_user(cal)
    club.refresh_from_db()
    assert club.closed_at


@pytest.mark.parametrize(
    ("kind", "length", "left"),
    [
        (Sanction.Kind.BAN, None, {"bob": "owner"}),
        (Sanction.Kind.SUSPEND, timedelta(hours=1), {"ann": "owner", "bob": "member"}),
    ],
)
def test_a_ban_costs_the_club_and_a_suspension_does_not(
    ann, bob, kind, length, left, django_capture_on_commit_callbacks
):
    club = club_of(ann, bob)
    with django_capture_on_commit_callbacks(execute=True):
        sanctions.impose(make_user("boss", is_superuser=True), ann, kind, "Rude", length)
    assert roles_in(club) == left


def test_the_export_has_a_players_clubs_but_not_their_keys(ann):
    club = club_of(ann)
    press(ann, club, "announce", text="Eight sharp")
    data = export.data_of(ann)["clubs"]
    assert [(row["name"], row["role"]) for row in data["memberships"]] == [("Belmont", "owner")]
    assert [row["text"] for row in data["announcements"]] == ["Eight sharp"]
    assert club.invitation_key not in str(data)


def test_the_last_owner_is_shown_the_way_out_instead_of_a_button_that_fails(ann, bob):
    def ways_out():
        sheet = page_of(see(ann, club)).select_one("#leave")
        return sheet.select_one(".buttons .button").get_text()

    club = club_of(ann)
    assert ways_out() == "Close the club"
    club.members.create(user=bob)
    assert ways_out() == "Choose an owner"
    press(ann, club, "make_owner", player=bob)
    assert ways_out() == "Leave"
