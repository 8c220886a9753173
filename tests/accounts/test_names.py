"""A name is one player's in every spelling, and cannot pass for someone who is not a player."""

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command

from accounts import friends, names
from accounts.models import User
from tests.accounts.visitors import log_in, make_user, sign_up, text_of

pytestmark = pytest.mark.django_db

BOTS = "bot BOT b0t b.o.t Bot7 CardBot card_bot BOTMaster Toucan T0ucan Toucan2 lbis toucanbot"
GUESTS = "Guest guest123 Gu3st Sample-Ann sampleplayer Someone"
STAFF = "admin Adm1n adrnin ádmín siteadmin adminbob Mod_Ann Moderator the.staff 5taff Cardsite"
OTHER_SCRIPTS = [
    "\N{CYRILLIC SMALL LETTER A}dmin",
    "\N{GREEK CAPITAL LETTER BETA}\N{GREEK CAPITAL LETTER OMICRON}\N{GREEK CAPITAL LETTER TAU}",
    "\N{LATIN LETTER SMALL CAPITAL B}\N{LATIN LETTER SMALL CAPITAL O}t",
    "\N{FULLWIDTH LATIN SMALL LETTER B}ot",
    "Co\N{CYRILLIC SMALL LETTER ES}rico",
]
ORDINARY = (
    "Abbott Talbot TALBOT Botha Cabot99 Stafford Falstaff badminton Padmini Modesto Samplers "
    "Toucan_Sam Youssef McDonald José Владимир 李明 محمد Ann.Marie-2"
)


def refusal_of(name):
    try:
        names.checked(name)
    except ValidationError as error:
        return error.messages[0]
    return ""


@pytest.mark.parametrize("group", [BOTS.split(), GUESTS.split(), STAFF.split(), OTHER_SCRIPTS])
def test_a_name_cannot_pass_for_a_bot_a_guest_or_staff(group):
    assert [name for name in group if "mistaken" not in refusal_of(name)] == []


def test_ordinary_names_are_allowed():
    assert [name for name in ORDINARY.split() if refusal_of(name)] == []


def test_a_name_cannot_look_like_a_moderators(client):
    make_user("Marcia", is_staff=True)
    assert "could be mistaken" in text_of(sign_up(client, "Marcla"))
    assert refusal_of("Marcia2") == ""


@pytest.mark.parametrize("name", ["ann\N{HANGUL FILLER}", "@ann", "..."])
def test_a_name_must_be_visible_and_begin_with_a_letter_or_digit(name):
    assert "Begin with a letter" in refusal_of(name)


def test_a_name_is_measured_as_it_will_be_stored():
    assert "at most 30" in refusal_of("\N{LATIN SMALL LIGATURE FFI}" * 11)


def test_the_owner_may_be_called_admin(client):
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)
    assert User.objects.get().is_superuser


def test_a_friend_is_found_in_any_spelling():
    street = make_user("Straße")
    assert friends.find_account("@STRASSE") == street


def test_other_spellings_give_no_more_guesses_at_a_password(client, ann):
    for _ in range(10):
        log_in(client, "ann", "wrong")
    wide = "\N{FULLWIDTH LATIN SMALL LETTER A}nn"
    assert "Too many failed login attempts" in text_of(log_in(client, wide))
