import errno
import logging
import threading

import pytest
from django.core import mail as django_mail
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import resolve
from django.utils.log import log_response

from cardsite.monitoring import error_mail
from games import outages

HIDDEN = "JH AS 5D"
logger = logging.getLogger("games.test")


@pytest.fixture
def sent(settings, monkeypatch):
    settings.ADMINS = [("", "owner@cards.test")]
    monkeypatch.setattr(logging.root, "handlers", [error_mail.ErrorMail()])

    def sent():
        for thread in threading.enumerate():
            if thread.name == "mail":
                thread.join()
        return django_mail.outbox

    return sent


def test_it_says_where_and_holds_no_value(sent, rf, db, settings):
    request = rf.post(f"/?{HIDDEN}", {"move": HIDDEN}, HTTP_COOKIE=f"sessionid={HIDDEN}")
    request.resolver_match = resolve("/friends/")
    hand = HIDDEN
    try:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f'SELECT %s FROM "{hand}"', [hand])
        except Exception as error:
            error.add_note(hand)
            raise KeyError(hand) from error
    except KeyError:
        logger.exception(f"{hand} %s", hand, extra={"request": request}, stack_info=True)
    [mail] = sent()
    assert (mail.to, mail.subject) == (["owner@cards.test"], "[Cardsite] KeyError in games.test")
    assert "raise KeyError(hand) from error" in mail.body
    assert "Route: /friends/" in mail.body
    assert HIDDEN not in mail.body + mail.message().as_string()
    assert settings.SECRET_KEY not in mail.body


def test_a_full_disk_is_named_by_its_code(sent):
    logger.error("Failed", exc_info=OSError(errno.ENOSPC, HIDDEN, HIDDEN))
    assert [mail.subject for mail in sent()] == ["[Cardsite] OSError ENOSPC in games.test"]


def test_all_the_errors_of_a_full_disk_make_one_plain_mail(sent, monkeypatch):
    monkeypatch.setattr(outages, "failed_write", HIDDEN)
    logger.error("A move failed")
    logger.error("A job failed", exc_info=OSError())
    [mail] = sent()
    assert mail.subject == "[Cardsite] Nothing can be saved"
    assert "The disk is full" in mail.body
    assert HIDDEN not in mail.body


def test_a_503_alone_is_not_mailed_but_a_500_is(sent, rf):
    log_response("Unavailable", response=HttpResponse(status=503), request=rf.get("/"))
    assert not sent()
    log_response("Failed", response=HttpResponse(status=500), request=rf.get("/"))
    assert len(sent()) == 1


def test_a_fault_is_told_once_an_hour_and_only_so_many_are(sent, monkeypatch):
    def fail(kinds):
        for kind in kinds:
            logger.error("Failed", exc_info=type(f"Fault{kind}", (Exception,), {})())
        return len(sent())

    assert fail([0] * 50) == 1
    assert fail(range(50)) == error_mail.MOST_IN_AN_HOUR
    later = error_mail.monotonic() + 3601
    monkeypatch.setattr(error_mail, "monotonic", lambda: later)
    assert fail([0]) == error_mail.MOST_IN_AN_HOUR + 1


def test_a_stranger_with_the_wrong_name_sends_no_mail(sent, client, db):
    assert client.get("/", HTTP_HOST="elsewhere.test").status_code == 400
    assert not sent()


def test_nobody_waits_for_the_mail_server_and_its_failure_is_not_mailed(sent, monkeypatch):
    has_gone_on, tries = threading.Event(), []

    def stall(*mail):
        tries.append(has_gone_on.wait(10))
        raise TimeoutError

    monkeypatch.setattr(error_mail, "mail_admins", stall)
    logger.error("Failed")
    has_gone_on.set()
    assert not sent()
    assert tries == [True]
