"""The documented nginx configuration, with only its name, ports and certificate changed."""

import http.client
import signal
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from cardsite.config import limits
from tests.browser.conftest import launch
from tests.browser.helpers import intercept
from tests.server import ROOT, Server
from tests.services import Service, free_port, program


class Nginx(Service):
    stop_signal = signal.SIGTERM

    def __init__(self, site):
        super().__init__()
        self.plain_port, self.url = free_port(), f"https://localhost:{self.port}"
        folder = Path(self.folder)
        self.certificate = folder / "fullchain.pem"
        make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
        files = ["-keyout", folder / "privkey.pem", "-out", self.certificate]
        subprocess.run([*make.split(), *files], check=True, capture_output=True)
        documented = (
            (ROOT / "docs/deploy/nginx.conf")
            .read_text()
            .replace("/etc/letsencrypt/live/cards.example.org", self.folder)
            .replace("cards.example.org", "localhost")
            .replace("127.0.0.1:8000", f"127.0.0.1:{site.port}")
            .replace("listen 80", f"listen 127.0.0.1:{self.plain_port}")
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
        )
        uses = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{use}_temp_path {folder}/{use};" for use in uses)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}"
            f"http {{ access_log off; {scratch} {documented} }}"
        )

    def command(self):
        return [program("nginx"), "-e", "stderr", "-c", f"{self.folder}/nginx.conf"]

    def answers(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True

    def ask(self, method, path, body=None, headers=None, source="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.certificate)
        connection = http.client.HTTPSConnection(
            "localhost", self.port, context=trust, source_address=(source, 0)
        )
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.read()
        connection.close()
        return response


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    settings = {"CARDSITE_HTTPS": "on", "CARDSITE_HOSTS": "localhost", "CARDSITE_RATE_LIMITS": "on"}
    with Server(tmp_path_factory.mktemp("site"), **settings) as site, Nginx(site) as nginx:
        yield nginx
        assert site.errors() == ""


def test_a_browser_signs_up_and_plays_over_a_secure_socket(nginx):
    with sync_playwright() as playwright:
        page, sockets = launch(playwright).new_page(ignore_https_errors=True), []
        page.on("websocket", lambda opened: sockets.append(opened.url))
        page.goto(f"{nginx.url}/accounts/signup/")
        page.get_by_label("Username").fill("ann")
        for field in page.locator("[type=password]").all():
            field.fill("doubles and pholourie")
        page.get_by_role("button", name="Sign up").click()
        page.get_by_role("button", name="Play All Fours").click()
        page.wait_for_selector("#game[data-live]")
        page.wait_for_selector("[data-my-turn]")
        stamp = page.locator("#board").get_attribute("data-stamp")
        intercept(page, "**/allfours/*/", lambda request: request.abort())
        page.locator("[name=move]").last.press("Enter")
        expect(page.locator("#board")).not_to_have_attribute("data-stamp", stamp)
        assert all(url.startswith("wss://") for url in sockets)
        assert all(cookie["secure"] for cookie in page.context.cookies())


def test_plain_http_is_sent_to_https_and_browsers_are_told_to_stay_there(nginx):
    plain = http.client.HTTPConnection("localhost", nginx.plain_port)
    plain.request("GET", "/klondike/")
    assert plain.getresponse().headers["Location"] == "https://localhost/klondike/"
    assert "max-age=31536000" in nginx.ask("GET", "/").headers["Strict-Transport-Security"]


def test_each_visitor_has_their_own_limit_whatever_they_claim(nginx):
    def guess(source, claim):
        headers = {"X-Forwarded-For": f"127.1.0.{claim}"}
        return nginx.ask("GET", "/allfours/join/?code=222222", None, headers, source).status

    most = limits.RATES["table_code"][0]
    # Twice the limit, in case its window ends meanwhile.
    assert 429 in {guess("127.0.0.2", claim) for claim in range(2 * most + 1)}
    assert guess("127.0.0.3", 1) != 429
