"""Email through a real connection, to a server that refuses, stalls or wants TLS."""

import ssl
import subprocess

import pytest
from allauth.account.models import EmailAddress

from cardsite.config import services
from tests.accounts.mail_server import mail_server, turn_mail_on
from tests.accounts.visitors import log_in, logged_in_as, page_of, sign_up, text_of

pytestmark = pytest.mark.django_db

RESET = "/accounts/password/reset/"
ADDRESS = "ann@example.com"
FAILED = "The email could not be sent. Try again later."
SENT = f"An email has been sent to {ADDRESS}."


def use(settings, url):
    turn_mail_on(settings)
    settings.EMAIL_TIMEOUT = 10
    for name, value in services.mail(url).items():
        setattr(settings, name, value)


@pytest.fixture
def smtp(settings):
    with mail_server() as server:
        use(settings, f"smtp://{server.address}")
        yield server


def notices(response):
    return [notice.text for notice in page_of(response).select(".notice")]


def send_again(client):
    sent = {"action_send": "", "email": ADDRESS}
    return notices(client.post("/accounts/email/", sent, follow=True))


def test_a_failed_reset_says_only_so_and_uses_up_no_limit(client, ann, smtp):
    EmailAddress.objects.create(user=ann, email=ADDRESS, verified=True)
    smtp.refuses = True
    for typed in [ADDRESS] * 6 + ["nobody@example.com"]:
        response = client.post(RESET, {"email": typed}, follow=True)
        assert notices(response) == [FAILED]
        assert "on its way" not in text_of(response)
    smtp.refuses = False
    statuses = [client.post(RESET, {"email": ADDRESS}).status_code for _ in range(6)]
    assert (statuses, len(smtp.received)) == ([302] * 5 + [429], 5)


def test_send_again_always_answers_and_a_failure_uses_up_no_limit(client, ann, smtp):
    EmailAddress.objects.create(user=ann, email=ADDRESS)
    client.force_login(ann)
    smtp.refuses = True
    assert [send_again(client) for _ in range(21)] == [[FAILED]] * 21
    smtp.refuses = False
    assert send_again(client) == [SENT]
    assert "try in 3 minutes" in send_again(client)[0]
    EmailAddress.objects.update(verified=True)
    assert send_again(client) == ["That address is verified already."]
    assert len(smtp.received) == 1


def test_one_mailbox_gets_only_so_many_emails(client, smtp, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"verify_email": "1/h/key"}
    for name in ("ann", "bob"):
        client.logout()
        sign_up(client, name, email=ADDRESS)
    assert "too many emails" in text_of(client.get("/"))
    assert len(smtp.received) == 1


def test_a_silent_server_is_given_up_on(client, smtp, settings):
    settings.EMAIL_TIMEOUT = 0.05
    smtp.answering.clear()
    sign_up(client, "ann", email=ADDRESS)
    assert notices(client.get("/")) == [FAILED]
    client.logout()
    log_in(client, "ann")
    assert logged_in_as(client) == "ann"


def test_smtps_speaks_tls_from_the_start(client, settings, tmp_path, monkeypatch):
    pem = tmp_path / "server.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request.split(), *names, "-keyout", pem, "-out", pem], check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with mail_server(tls) as server:
        use(settings, f"smtps://{server.address}")
        sign_up(client, "ann", email=ADDRESS)
    assert (notices(client.get("/")), len(server.received)) == ([SENT], 1)


@pytest.mark.parametrize("url", ["smtp+tls://mail.example.com", "smtps://mail.example.com:587"])
def test_starttls_is_kept_where_it_is_meant(url):
    config = services.mail(url)
    assert config["EMAIL_USE_TLS"]
    assert "EMAIL_USE_SSL" not in config
