from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import Report
from games.allfours.models import ChatLine
from games.allfours.table import closing
from games.allfours.talk import chat
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.games.allfours.tables import started_table, waiting_table, won_by
from tests.games.boards import HTMX
from tests.games.racing import race


@pytest.fixture
def table(four):
    return started_table(four, rated=False, signs=True)


def send(player, table, status=200, **sent):
    response = browser_of(player).post(f"{table.get_absolute_url()}chat/", sent, headers=HTMX)
    assert response.status_code == status, response.text
    return " ".join(notice.text for notice in page_of(response).select(".notice"))


def heard_by(player, table):
    response = browser_of(player).get(f"{table.get_absolute_url()}chat/", headers=HTMX)
    return [line.text for line in page_of(response).select("li > p")]


def test_everyone_reads_what_was_said_and_markup_stays_text(four, table):
    send(four[0], table, text="  <b>hi</b>\n\x00there\u202e ")
    send(four[1], table, phrase="hang-jack")
    for reader in (four[2], None):
        assert heard_by(reader, table) == ["ann: <b>hi</b> there", "bob: Hang Jack!"]


@pytest.mark.parametrize(
    ("sent", "why"),
    [({"text": "a" * 201}, "at most 200"), ({"text": " "}, "Type"), ({"phrase": "x"}, "one of")],
)
def test_a_bad_line_is_explained(ann, table, sent, why):
    assert why in send(ann, table, 400, **sent)
    assert not ChatLine.objects.exists()


def test_chat_is_limited_in_rate(ann, table, limit):
    limit("chat", 1)
    send(ann, table, text="one")
    assert "too many" in send(ann, table, 429, text="two")


def test_a_stranger_cannot_write(table):
    send(None, table, 403, text="hello")


def test_a_rated_hand_allows_only_neutral_phrases(four):
    table = started_table(four)
    for sent in ({"text": "lead trumps"}, {"phrase": "hang-jack"}):
        assert "ranked" in send(four[0], table, 409, **sent)
    send(four[0], table, phrase="luck", text="lead trumps")
    send(four[0], won_by(0, table), text="we did it")
    assert heard_by(four[2], table) == ["ann: Good luck!", "ann: we did it"]


def test_a_spectator_writes_only_outside_a_hand(table):
    eve = make_user("eve")
    assert "between hands" in send(eve, table, 409, phrase="luck")
    send(eve, won_by(0, table), text="nice")


def test_only_a_partner_sees_a_sign_or_learns_that_one_was_made(four, table):
    with mock.patch("games.live.publish") as publish:
        send(four[0], table, phrase="sign-jack")
    assert [call.args[0] for call in publish.mock_calls] == [f"player.{four[2].pk}"]
    assert [len(heard_by(reader, table)) for reader in (*four, None)] == [1, 0, 1, 0, 0]
    send(four[1], table, 400, report=ChatLine.objects.get().pk)


def test_signs_are_off_unless_the_host_allows_them(four):
    assert "host allows" in send(four[0], started_table(four, rated=False), 409, phrase="sign-jack")


def test_a_muted_player_is_unheard_only_by_the_one_who_muted(four, table):
    send(four[1], table, text="noise")
    assert "bob" in send(four[0], table, mute=ChatLine.objects.get().pk)
    assert (heard_by(four[0], table), heard_by(four[2], table)) == ([], ["bob: noise"])


def test_a_report_keeps_the_chat_around_the_line_but_no_sign(four, table):
    send(four[0], table, text="before")
    send(four[0], table, phrase="sign-none")
    send(four[1], table, text="rude")
    send(four[2], table, text="after")
    send(four[0], table, report=ChatLine.objects.get(text="rude").pk)
    report = Report.objects.get()
    assert (report.reporter, report.accused, report.said) == (four[0], four[1], "rude")
    assert [line[2] for line in report.context] == ["before", "rude", "after"]


def test_a_line_reported_twice_is_one_report_and_a_later_line_is_another(four, table, limit):
    limit("report", 2)
    for reports in (1, 2):
        send(four[1], table, text="rude")
        for _ in range(2):
            assert "Reported" in send(four[0], table, report=ChatLine.objects.latest("pk").pk)
        assert Report.objects.count() == reports


def test_racing_reports_of_a_line_are_one(transactional_db, four, table):
    chat.say(four[1], table, "rude")
    race(*[lambda: chat.report(four[0], ChatLine.objects.get())] * 2)
    assert Report.objects.count() == 1


def test_chat_works_without_scripts_and_keeps_a_refused_line(ann):
    url = f"{waiting_table(ann).get_absolute_url()}chat/"
    assert browser_of(ann).post(url, {"text": "hello"}).url == url
    page = page_of(browser_of(ann).post(url, {"text": "a" * 201}))
    assert page.select_one("[name=text]")["value"] == "a" * 201


def test_old_chat_is_forgotten(ann, table):
    send(ann, table, text="old")
    ChatLine.objects.update(said_at=timezone.now() - timedelta(days=31))
    send(ann, table, text="new")
    closing.forget_old_chat()
    assert heard_by(ann, table) == ["ann: new"]
