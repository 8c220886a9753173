"""Debian's nginx, set up as documented, with one worker and its own name, ports and paths."""

import asyncio
import http.client
import json
import re
import signal
import socket
import ssl
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.asyncio.client import connect

from cardsite.config import limits, network
from tests.browser.conftest import launch
from tests.browser.helpers import intercept
from tests.hosting.test_serve import HAS_IPV6
from tests.server import ROOT, Server
from tests.services import Service, free_port, program


def raise_limits(path):
    subprocess.run(["sed", "-i", "-f", ROOT / "docs/deploy/nginx-limits.sed", path], check=True)
    return path.read_text()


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
            .replace("[::]:80", f"[::1]:{self.plain_port}")
            .replace("[::]:443", f"[::1]:{self.port}")
        )
        if not HAS_IPV6:
            documented = re.sub(r"listen \[.*", "", documented)
        uses = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{use}_temp_path {folder}/{use};" for use in uses)
        folder.chmod(0o755)
        (folder / "nginx.conf").write_text(
            Path("/etc/nginx/nginx.conf")
            .read_text()
            .replace("worker_processes auto", "daemon off; worker_processes 1")
            .replace("/run/", f"{folder}/")
            .replace("/var/log/nginx/", f"{folder}/")
            .replace("include /etc/nginx/sites-enabled/*;", "")
            .replace("include /etc/nginx/conf.d/*.conf;", scratch + documented)
        )
        assert raise_limits(folder / "nginx.conf") == raise_limits(folder / "nginx.conf")

    def command(self):
        as_systemd_does = ["prlimit", "--nofile=1024:"]
        return [
            *as_systemd_does,
            program("nginx"),
            "-e",
            "stderr",
            "-c",
            f"{self.folder}/nginx.conf",
        ]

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


def greetings(nginx, to, sources):
    """What the site first says on a socket from each source, all being open at once."""
    trust = ssl.create_default_context(cafile=nginx.certificate)
    address = f"wss://localhost:{nginx.port}/notices/"
    options = {"host": to, "ssl": trust, "origin": nginx.url, "proxy": None, "open_timeout": 30}

    async def hear_all():
        async with AsyncExitStack() as held:
            sockets = [
                await held.enter_async_context(connect(address, local_addr=(source, 0), **options))
                for source in sources
            ]
            await asyncio.gather(*[await opened.ping() for opened in sockets])
            return [json.loads(await opened.recv()) for opened in sockets]

    return asyncio.run(asyncio.wait_for(hear_all(), 120))


def test_one_worker_carries_more_sockets_than_debians_connections_or_open_files_allow(nginx):
    network.allow_many_sockets()
    # From two addresses, since the site allows one of them 500.
    assert greetings(nginx, "127.0.0.1", ["127.0.0.4", "127.0.0.5"] * 275) == [{"pong": True}] * 550


@pytest.mark.skipif(not HAS_IPV6, reason="This machine has no IPv6.")
def test_it_is_reached_by_ipv6(nginx):
    plain = http.client.HTTPConnection("::1", nginx.plain_port)
    plain.request("GET", "/", headers={"Host": "localhost"})
    assert plain.getresponse().headers["Location"] == "https://localhost/"
    assert greetings(nginx, "::1", ["::1"]) == [{"pong": True}]
