import pytest

from accounts import friends, presence
from accounts.refusals import NotAllowed, Refused
from games.allfours.models import Table
from games.allfours.table import invitations, lobby, rematches, seating
from games.allfours.table.options import Choices
from games.clubs.models import Club, Role
from games.clubs.play import tables
from games.engine.allfours.rules import Rules
from tests.accounts.visitors import browser_of, text_of
from tests.games.allfours.tables import reread, sitters, won_by

FOR_TWO = Choices(Rules(players=2), clock=0)


@pytest.fixture
def club(ann, bob):
    made = Club.objects.create(name="Arima <Aces>")
    made.members.create(user=ann, role=Role.OWNER)
    made.members.create(user=bob)
    return made


def at(club, page):
    return f"{club.get_absolute_url()}{page}/"


def test_one_tap_opens_a_table_with_the_house_rules_and_a_second_finds_it(club, ann, bob):
    house = {"rules": "custom", "target": "7", "best_of": "3"}
    assert browser_of(bob).post(at(club, "house-rules"), house).status_code == 403
    assert browser_of(ann).post(at(club, "house-rules"), {"best_of": "2"}).status_code == 400
    assert browser_of(ann).post(at(club, "house-rules"), house).status_code == 302

    first, second = (browser_of(bob).post(at(club, "tables/new")) for _ in range(2))

    table = Table.objects.get()
    assert first.url == second.url == table.get_absolute_url()
    assert (table.rules["target"], table.best_of) == (7, 3)


def test_only_a_member_opens_a_table(club, cal):
    answer = browser_of(cal).post(at(club, "tables/new"))
    assert answer.status_code == 403
    assert "Join Arima &lt;Aces&gt; to open a table there." in answer.text
    assert not Table.objects.exists()


def test_members_see_who_is_online_and_where_to_sit_or_watch(club, four):
    ann, bob, cal, dee = four
    club.members.create(user=dee)
    presence.mark(cal.pk)
    table = tables.open_table(ann, club, FOR_TWO)

    seen = " ".join(text_of(browser_of(dee).get(at(club, "activity"))).split())
    assert "Online now ann" in seen
    assert "1 seat free" in seen
    assert "bob" not in seen
    assert "cal" not in seen
    assert "ann" not in browser_of(cal).get(at(club, "activity")).text

    seating.sit(bob, table, 1)
    assert "Watch" in browser_of(dee).get(at(club, "activity")).text
    assert "Return" in browser_of(bob).get(at(club, "activity")).text


def test_a_stranger_has_no_way_to_a_members_table(club, ann, bob, cal):
    listed = Choices(Rules(), rated=True, public=True)
    table = tables.open_table(ann, club, listed, members_only=True)
    friends.befriend(ann, cal)
    friends.befriend(cal, ann)
    why = "This table is for members of Arima <Aces>."

    with pytest.raises(NotAllowed, match=why):
        seating.sit(cal, lobby.find_by_code(table.code, "cal"), 1)
    with pytest.raises(NotAllowed, match=why):
        invitations.invite(ann, table, cal)
    with pytest.raises(Refused, match="cannot be listed"):
        seating.change_choices(ann, table, listed)
    assert lobby.waiting_tables() == []
    assert lobby.play_now(cal, Rules()) != table
    page = browser_of(cal).get(table.get_absolute_url()).text
    assert "This table is for members of Arima &lt;Aces&gt;." in page
    assert 'name="sit"' not in page
    assert f'href="{club.get_absolute_url()}">Go to the club' in page

    seating.sit(bob, table, 1)
    assert sitters(table) == {0: "ann", 1: "bob"}


def test_someone_who_leaves_the_club_finishes_the_match_and_gets_no_rematch(
    club, ann, bob, django_capture_on_commit_callbacks
):
    table = tables.open_table(ann, club, FOR_TWO, members_only=True)
    seating.sit(bob, table, 1)
    waiting = tables.open_table(ann, club, Choices(Rules()), members_only=True)
    seating.sit(bob, waiting, 1)

    with django_capture_on_commit_callbacks(execute=True):
        club.members.filter(user=bob).delete()

    assert sitters(waiting) == {0: "ann"}
    assert sitters(table) == {0: "ann", 1: "bob"}
    won_by(0, table)
    with pytest.raises(NotAllowed, match="for members"):
        rematches.ask_for_rematch(bob, reread(table), rematches.SAME)
