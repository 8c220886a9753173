"""The queue of reports."""

import pytest

from accounts.admin.acts import address_of
from accounts.models import Report
from games.allfours.talk import chat
from tests.accounts.staff import act, column, make_moderator
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import waiting_table

QUEUE = "/admin/accounts/report/"


@pytest.fixture
def moderator(db):
    return browser_of(make_moderator())


@pytest.fixture
def report(ann, bob):
    table = waiting_table(ann)
    for author, text in [(ann, "Hello"), (bob, "<i>Go away</i>"), (ann, "Why?")]:
        chat.say(author, table, text)
    chat.report(ann, table.chat.get(author=bob))
    return Report.objects.get()


def test_a_report_shows_the_chat_around_it_as_text(moderator, report):
    page = page_of(moderator.get(address_of(report)))
    lines = [line.text for line in page.select("#chat li > span")]
    assert lines == ["ann Hello", "bob <i>Go away</i>", "ann Why?"]
    assert page.select_one(".reported > span").text == lines[1]


def test_a_sanction_from_a_report_takes_it_out_of_the_queue(moderator, report, bob):
    assert column(moderator, QUEUE, "player") == ["bob"]
    act(moderator, report, "mute", hours=24)
    assert bob.sanctions.in_force().get().kind == "mute"
    assert column(moderator, QUEUE, "player") == []
    assert column(moderator, f"{QUEUE}?state=handled", "handled_by") == ["mo"]


def test_the_oldest_comes_first_and_a_dismissal_can_be_undone(moderator, report, ann):
    Report.objects.create(accused=ann, said="Later")
    act(moderator, report, "dismiss", "")
    assert column(moderator, QUEUE, "player") == ["ann"]
    act(moderator, report, "reopen", "")
    assert column(moderator, QUEUE, "player") == ["bob", "ann"]


def test_only_an_owner_sees_a_report_about_staff(moderator, admin_client, ann):
    report = Report.objects.create(accused=make_moderator("max"), reporter=ann, said="Rude")
    assert column(admin_client, QUEUE, "player") == ["max"]
    assert column(moderator, QUEUE, "player") == []
    assert act(moderator, report, "dismiss").status_code == 404
