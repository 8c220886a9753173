# ruff: noqa: RUF001
"""Names can be written in Arabic or Cyrillic, and are found in any letter case."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection

from accounts import friends, names
from accounts.models import User
from accounts.models.user import unmarked
from accounts.refusals import Refused
from games.clubs import directory
from games.events.actions.entries import team_name
from games.events.display import roster
from games.events.display.organiser import tools
from games.events.models import Event
from tests.accounts.staff import column
from tests.accounts.test_names import refusal_of
from tests.accounts.visitors import browser_of, log_in, logged_in_as, make_user, sign_up, text_of
from tests.clubs.members import club_of
from tests.events.making import enter, make_event

pytestmark = pytest.mark.django_db

ORDINARY = (
    "Айгүл Өмүрбек Жаңыл Ботокөз Ак_Бото Конокбай Адилет Мөөр Сезим Нурсултан2 "
    "عبد_الله فاطمة مهدي محمود ضيف_الله أنتصار علي٢ Dmn Kohok"
)
IMPOSTORS = "Админ АДМИН админАйбек Модератор бот Кара_Бот Робот Конок7 مشرف بوت_علي ضيف٢ Toucan٢"


def test_ordinary_names_are_allowed():
    assert [name for name in ORDINARY.split() if refusal_of(name)] == []


def test_a_name_cannot_pass_for_a_bot_a_guest_or_staff():
    assert [name for name in IMPOSTORS.split() if "mistaken" not in refusal_of(name)] == []


@pytest.mark.parametrize(
    ("name", "typed"), [("Өмүр_Жаңыл", "өМҮР_ЖАҢЫЛ"), ("مُحَمَّد", "محمد"), ("علي", "\u2068عَلي\u2069")]
)
def test_a_player_is_one_player_in_any_spelling(client, name, typed):
    sign_up(client, name)
    player = User.objects.get()
    client.logout()
    log_in(client, typed)
    assert logged_in_as(client)
    assert friends.find_account(typed) == player
    assert "already exists" in refusal_of(typed)


@pytest.mark.parametrize(("name", "typed"), [("Өзгөн_Күңгөй", "өЗГӨН_КҮҢ"), ("الأصدقاء", "الأصد")])
def test_every_search_finds_a_name(ann, name, typed):
    player = make_user(name)
    club = club_of(ann, player, name=name)
    make_event(name=name, by=ann)
    owner = browser_of(make_user("owner", is_staff=True, is_superuser=True))

    assert name in text_of(owner.get("/clubs/", {"q": typed}))
    members = browser_of(ann).get(f"{club.get_absolute_url()}members/", {"q": typed})
    assert members.context["page"][0].user == player
    for rows, field in (("clubs/club", "name"), ("events/event", "name")):
        assert column(owner, f"/admin/{rows}/?q={typed}", field) == [name]
    assert list(owner.get("/admin/accounts/user/", {"q": typed}).context["cl"].queryset) == [player]


def test_a_search_ignores_the_marks_that_come_with_a_name(ann):
    player = make_user("علي")
    club = club_of(ann, player, name="الأصدقاء")
    assert list(directory.other_clubs(None, "\u2068الأصدقاء\u2069")) == [club]
    assert [each.user for each in directory.members_of(club, "\u2068عَلي\u2069")] == [player]


@pytest.mark.parametrize("stored", ["نادي", "نَادِي", "نـــادي"])
def test_vowel_marks_and_tatweel_matter_on_neither_side_of_a_search(ann, stored):
    player = make_user(unmarked(stored))
    club, event = club_of(ann, player, name=stored), make_event()
    enter(event, name=stored, size=1)
    for typed in ("نادي", "نَادِي", "نـادي"):
        assert list(directory.other_clubs(None, typed)) == [club]
        assert [each.user for each in directory.members_of(club, typed)] == [player]
        assert len(tools.entries_named(roster.read(event), typed)) == 1


def test_a_player_is_found_with_tatweel_and_an_older_name_that_has_it_still_is():
    plain, stretched = make_user(names.checked("عـلي")), make_user("عــلي")
    assert plain.username == "علي"
    assert [User.objects.named(each).get() for each in ("عـَلي", "عــلي")] == [plain, stretched]
    assert set(User.objects.filter(names.begins_a_name("عــل"))) == {plain, stretched}


def test_an_older_name_with_tatweel_cannot_be_signed_up_for_again():
    make_user("عـلي")
    with pytest.raises(ValidationError, match="already exists"):
        names.checked("عـلي")


def test_two_teams_cannot_differ_only_in_case():
    event = make_event(team_tables=2)
    enter(event, name="Өзгөн")
    assert team_name(event, "Үзгөн") == "Үзгөн"
    with pytest.raises(Refused, match="Another team"):
        team_name(event, "өЗГӨН")


def test_events_that_were_stored_before_can_be_found():
    make_event(name="ӨЗГӨН")
    Event.objects.update(name_key="")
    migration = import_module("games.events.migrations.0003_event_name_key")
    migration.fold_names(apps, SimpleNamespace(connection=connection))
    assert Event.objects.get().name_key == "өзгөн"
