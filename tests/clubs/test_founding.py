import pytest

from games.clubs.models import Club, Joining
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.clubs.members import club_of, press, roles_in, see


def test_a_name_is_enough_and_a_double_tap_makes_one_club(ann, bob):
    answers = [browser_of(ann).post("/clubs/new/", {"name": "Belmont"}) for _ in range(2)]
    club = Club.objects.get()
    assert {answer.url for answer in answers} == {f"/clubs/{club.public_id}/"}
    assert page_of(see(bob, club)).select("form button[name=do][value=join]")
    press(bob, club, "join")
    assert roles_in(club) == {"ann": "owner", "bob": "member"}


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("\u200b\u3164", "Give the club a"),
        ("x" * 61, "at most 60"),
        ("BELMONT", "already own"),
    ],
)
def test_a_bad_name_is_explained_and_the_rest_is_kept(ann, name, why):
    club_of(ann)
    sent = {"name": name, "description": "A long story", "joining": "request"}
    answer = browser_of(ann).post("/clubs/new/", sent)
    assert answer.status_code in (400, 409)
    assert why in text_of(answer)
    assert "A long story" in page_of(answer).textarea.text
    assert page_of(answer).select_one("[name=joining][checked]")["value"] == "request"
    assert Club.objects.count() == 1


def test_founding_has_a_rate(ann, limit):
    limit("club", 1)
    club_of(ann)
    assert browser_of(ann).post("/clubs/new/", {"name": "Another"}).status_code == 429


def test_names_in_any_script_are_found_in_any_case(ann, client):
    browser_of(ann).post("/clubs/new/", {"name": " <b>Клуб\u202e \0 Straße\n"})
    club_of(ann, name="100%")
    for typed, found in [("кЛУБ STRASSE", ["<b>Клуб Straße"]), ("%", ["100%"]), ("_\0", [])]:
        page = page_of(client.get("/clubs/", {"q": typed, "page": "x"}))
        assert [name.text for name in page.select("#others strong")] == found


def test_a_stale_form_changes_only_what_was_typed_in_it(ann, bob):
    club = club_of(ann, bob)
    inputs = page_of(see(ann, club, "edit/")).select("[name^=initial-]")
    shown = {each["name"]: each["value"] for each in inputs}
    same = shown | {name.removeprefix("initial-"): value for name, value in shown.items()}
    edit = f"{club.get_absolute_url()}edit/"
    browser_of(ann).post(edit, same | {"joining": "invitation"})
    browser_of(ann).post(edit, same | {"name": "Woodbrook"})
    assert browser_of(bob).post(edit, same | {"name": "Mine"}).status_code == 403
    club.refresh_from_db()
    assert (club.name, club.name_key, club.joining) == ("Woodbrook", "woodbrook", "invitation")


def test_a_closed_club_is_unlisted_and_refuses_everything(ann, bob, cal):
    club = club_of(ann, bob)
    assert press(bob, club, "close").status_code == 403
    press(ann, club, "close")
    for answer in (press(cal, club, "join"), press(ann, club, "invite", "invite/", player=cal)):
        assert (answer.status_code, "This club has closed" in answer.text) == (409, True)
    assert "Belmont" not in browser_of(bob).get("/clubs/").text


def test_a_stranger_sees_only_the_name_and_description_of_a_club_by_invitation(ann, bob, cal):
    club = club_of(ann, bob, joining=Joining.INVITATION)
    page = page_of(see(cal, club)).main
    assert "On Fridays" in page.text
    assert not {"ann", "bob", "members"} & {*page.get_text(" ").split()}
    assert "2 members" not in browser_of(cal).get("/clubs/").text
    for inner in ("members/", "invite/", "announcements/"):
        assert see(cal, club, inner).status_code == 403
    assert "Belmont" not in browser_of(cal).get("/players/ann/").text
    assert "Belmont" in browser_of(bob).get("/players/ann/").text
