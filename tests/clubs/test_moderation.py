import pytest
from django.contrib.auth.models import Group, Permission

from accounts import deletion
from accounts.models import Report
from cardsite.staff import moderators
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.clubs.members import club_of, see
from tests.events.making import make_event


@pytest.fixture
def moderator(db):
    user = make_user("mod", is_staff=True)
    user.groups.add(Group.objects.get(name=moderators.NAME))
    return browser_of(user)


def report_page(moderator):
    return page_of(moderator.get(f"/admin/accounts/report/{Report.objects.get().pk}/change/"))


def test_a_report_keeps_the_words_outlives_their_author_and_leads_to_the_club(ann, bob, moderator):
    club = club_of(ann, bob, name="Rude")
    for _ in range(2):
        browser_of(bob).post(f"{club.get_absolute_url()}report/", {"reason": "The name"})
    assert Report.objects.get().accused == ann
    deletion.delete_user(ann)
    acts = report_page(moderator).select_one("#about .act")["href"].replace("change/", "do/")
    moderator.post(f"{acts}rename/", {"name": "Ωμέγα", "reason": "Rude"})
    moderator.post(f"{acts}close/", {"reason": "Rude"})
    club.refresh_from_db()
    assert (club.name, bool(club.closed_at)) == ("Ωμέγα", True)
    page = report_page(moderator)
    assert ("Rude" in page.q.text, "The name" in page.text) == (True, True)
    assert page.select_one("#about a")["href"] == club.get_absolute_url()
    assert "Ωμέγα" in moderator.get("/admin/clubs/club/", {"q": "ΩΜΈ"}).text
    assert "Rude" in moderator.get("/admin/accounts/report/").text


def test_a_member_reports_an_announcement_and_a_moderator_removes_it(ann, bob, cal, moderator):
    club = club_of(ann, bob)
    posted = club.announcements.create(author=ann, text="Rude words")
    address = f"announcements/{posted.pk}/report/"
    assert see(cal, club, address).status_code == 403
    browser_of(bob).post(club.get_absolute_url() + address)
    assert "Rude words" in moderator.get(posted.get_absolute_url()).text
    moderator.post(f"/admin/clubs/announcement/{posted.pk}/do/remove/", {"reason": "Rude"})
    page = report_page(moderator)
    assert (page.q.text, "since been removed" in page.text) == ("Rude words", True)


def test_an_event_is_reported_against_its_first_organiser(ann, bob, cal, moderator):
    event = make_event(by=bob, name="Rude Cup")
    event.organisers.add(ann)
    browser_of(cal).post(f"{event.get_absolute_url()}report/")
    assert Report.objects.get().accused == bob
    page = report_page(moderator)
    assert (page.q.text, page.select_one("#about a")["href"]) == (
        "Rude Cup",
        event.get_absolute_url(),
    )


def test_a_moderator_cannot_close_a_club_that_staff_own(moderator):
    club = club_of(make_user("boss", is_staff=True))
    answer = moderator.post(f"/admin/clubs/club/{club.pk}/do/close/", {"reason": "Why not"})
    assert answer.status_code == 403


def test_an_upgrade_gives_moderators_the_new_powers_once(db):
    powers = Group.objects.get(name=moderators.NAME).permissions
    Permission.objects.filter(content_type__app_label="clubs").delete()
    moderators.create_group("default")
    powers.remove(powers.get(codename="change_club"))
    moderators.create_group("default")
    assert [each.codename for each in powers.filter(codename__endswith="_club")] == ["view_club"]
