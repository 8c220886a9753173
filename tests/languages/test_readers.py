"""What one person causes is read by another in their own language, and stored in neither's."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import translation

from accounts import hooks, notices, sanctions
from accounts.languages import isolated
from accounts.models import Report, Sanction, User
from games.allfours.talk import chat
from games.engine.cards import PACK
from games.templatetags.cards import card_name
from tests.accounts.mail_server import turn_mail_on
from tests.accounts.staff import act, make_moderator
from tests.accounts.visitors import browser_of
from tests.games.allfours.tables import waiting_table
from tests.pseudo_language import CODE, translated


def test_a_sanction_is_not_told_in_the_moderators_language(
    pseudo, ann, monkeypatch, django_capture_on_commit_callbacks
):
    told = []
    monkeypatch.setattr(hooks, "notified", [lambda user, notice: told.append(notice)])
    with translation.override(pseudo), django_capture_on_commit_callbacks(execute=True):
        sanctions.impose(make_moderator(), ann, Sanction.Kind.MUTE, "Spam")
    (notice,) = told
    assert notices.as_read_in("en", notice)["text"] == "A moderator has muted you. Reason: Spam"
    assert translated("A moderator has muted you.") in notices.as_read_in(pseudo, notice)["text"]


def test_a_notice_with_no_translations_reaches_everyone_as_it_is():
    notice = hooks.Notice(text="Hello", label="Go", url="/")
    assert notices.as_read_in(CODE, notice) == notice


@pytest.mark.parametrize(
    ("account", "browser", "is_pseudo"), [(CODE, "en", True), ("en", CODE, False), ("", CODE, True)]
)
def test_mail_is_in_its_readers_language(
    pseudo, ann, settings, mailoutbox, account, browser, is_pseudo
):
    turn_mail_on(settings)
    User.objects.update(language=account)
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True, primary=True)
    asking = Client(headers={"Accept-Language": browser})
    asking.post("/accounts/password/reset/", {"email": "ann@example.com"})
    (mail,) = mailoutbox
    assert ("⟦" in mail.subject, "⟦" in mail.body) == (is_pseudo, is_pseudo)


def test_a_reported_phrase_is_stored_in_the_sites_language(pseudo, ann, bob):
    table = waiting_table(ann)
    chat.say(ann, table, phrase="luck")
    with translation.override(pseudo):
        chat.report(bob, table.chat.get())
    report = Report.objects.get()
    assert report.said == report.context[0][2] == "Good luck!"


def test_the_staffs_log_is_kept_in_the_sites_language(pseudo, ann):
    moderator = make_moderator()
    User.objects.update(language=pseudo)
    browser = browser_of(moderator)
    act(browser, ann, "mute", reason="Spam", hours=24)
    act(browser, Sanction.objects.get(), "undo", reason="Sorry")
    logged = LogEntry.objects.order_by("pk").values_list("object_repr", "change_message")
    assert list(logged) == [("ann", "Mute: Spam"), ("Mute: ann", "Undo: Sorry")]


def test_each_card_has_a_whole_name_in_each_language(pseudo):
    english = [card_name(card) for card in PACK]
    assert english == [f"{card.rank.name} of {card.suit.name}".lower() for card in PACK]
    with translation.override(pseudo):
        assert [card_name(card) for card in PACK] == [translated(name) for name in english]


def test_a_name_is_isolated_wherever_directions_can_clash(pseudo):
    assert isolated("ann") == "ann"
    assert isolated("ليلى") == "\u2068ليلى\u2069"
    assert isolated("a\u2069\u202eb") == "\u2068a\u202eb\u2069"
    with translation.override(pseudo):
        assert isolated("ann_1") == "\u2068ann_1\u2069"
