from unicodedata import bidirectional

import pytest
from allauth.account.models import EmailAddress
from django.utils import translation

from accounts import site
from accounts.languages import isolated
from accounts.models import SiteDetails
from games.allfours.display.narration import list_of_names
from games.engine.cards import parse_card
from games.klondike.display.instructions import short_name
from tests.accounts.mail_server import turn_mail_on


def test_a_card_keeps_its_rank_before_its_suit_in_a_right_to_left_sentence():
    with translation.override("ar"):
        assert short_name(parse_card("7H")) == "\u20667♥\u2069"
    with translation.override("ky"):
        assert short_name(parse_card("7H")) == "7♥"


@pytest.mark.parametrize(("language", "name", "way"), [("ar", "Ann", "R"), ("ky", "سلمى", "L")])
def test_a_pair_runs_the_way_of_its_sentence_and_not_of_its_first_name(language, name, way):
    with translation.override(language):
        pair = isolated(list_of_names([name, "Bob"]))
    assert next(each for each in map(bidirectional, pair) if each in ("L", "R", "AL")) == way


def test_an_email_in_arabic_cannot_reorder_the_sites_name(ann, client, settings, mailoutbox):
    turn_mail_on(settings)
    site.remember(SiteDetails(name="4 Kings!"))
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True)
    asked = {"email": "ann@example.com"}
    client.post("/accounts/password/reset/", asked, headers={"Accept-Language": "ar"})
    (mail,) = mailoutbox
    assert mail.subject.startswith("\u20684 Kings!\u2069: ")
    assert "\u20684 Kings!\u2069" in mail.body
