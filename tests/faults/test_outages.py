"""A disk that is full or read-only, a process that is suspended, and a mail server that hangs."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tests.accounts.mail_server import mail_server
from tests.clients import Caller
from tests.faults.conftest import SQLiteSite
from tests.faults.players import signed_up
from tests.faults.turns import IdleTable, health, until_health_is
from tests.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs prlimit and bind mounts")


@pytest.fixture(scope="module")
def site(folder):
    limits = {"CARDSITE_OUTAGE_SECONDS": "2", "CARDSITE_MAIL_TIMEOUT": "2"}
    with (
        mail_server() as smtp,
        SQLiteSite(folder, EMAIL_URL=f"smtp://{smtp.address}", **limits) as site,
    ):
        site.smtp = smtp
        yield site


@pytest.fixture(scope="module")
def owner(site):
    owner = signed_up(site)
    site.ask(
        f"UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = '{owner.name}'"
    )
    return owner


@contextmanager
def no_room(server):
    """No file can be written past its first byte."""
    import resource

    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Permissions do not stop root, and only root can mount."""
    with ExitStack() as undo:
        for path in (folder, *folder.glob("cardsite.sqlite3*")):
            undo.callback(path.chmod, path.stat().st_mode)
            path.chmod(path.stat().st_mode & 0o555)
        if os.access(folder, os.W_OK):
            command = ["mount", "--bind", "-o", "ro", folder, folder]
            if (mount := subprocess.run(command, capture_output=True)).returncode:
                pytest.skip(f"Cannot make a folder read-only for root here: {mount.stderr}")
            undo.callback(subprocess.run, ["umount", "--lazy", folder], check=True)
        yield


def deals(server):
    """Enough at once to reach every thread."""

    def deal(_):
        form = {"rules": "relaxed-1", "deal": "random"}
        return Caller(server).ask("/klondike/new/", form, partial=False).status

    with ThreadPoolExecutor(6) as threads:
        return set(threads.map(deal, range(12)))


def test_connections_opened_while_the_folder_was_read_only_are_not_kept(site, folder):
    with read_only(folder):
        deals(site)
        assert health(site).text.startswith("Nothing can be saved: ")
    assert deals(site) == {302}
    until_health_is(200, site)


def test_a_full_disk_is_named_and_costs_nobody_their_turn(site, owner):
    table = IdleTable(site, site.ask)
    site.ask(table.due_in("datetime('now', '+20 seconds')"))
    with no_room(site):
        assert deals(site) == {503}
        answer = health(site)
        assert (answer.status, answer.text) == (503, "Nothing can be saved: File too large.\n")
        assert answer.text.strip() in owner.ask("/admin/", partial=False).text
    table.assert_fresh_clock("datetime('now', '+30 seconds')")
    until_health_is(200, site)
    assert "Nothing can be saved" not in owner.ask("/admin/", partial=False).text
    assert deals(site) == {302}


def test_a_suspended_process_times_nobody_out(site):
    table = IdleTable(site, site.ask)
    site.ask(table.due_in("datetime('now', '+2 seconds')"))
    site.process.send_signal(signal.SIGSTOP)
    time.sleep(2.5)
    site.process.send_signal(signal.SIGCONT)
    table.assert_fresh_clock("datetime('now', '+30 seconds')")


def test_a_mail_server_that_hangs_or_stops_is_given_up_on(site):
    def reset():
        form = {"email": "nobody@example.com"}
        return Caller(site).ask("/accounts/password/reset/", form, partial=False)

    assert reset().status == 302
    site.smtp.answering.clear()
    assert "could not be sent" in reset().text
    site.smtp.answering.set()
    site.smtp.shutdown()
    site.smtp.server_close()
    assert "could not be sent" in reset().text


@pytest.mark.parametrize("contents", [[], ["secret_key"], ["secret_key", "static"]])
def test_a_start_on_a_read_only_folder_is_explained(tmp_path, contents):
    if "secret_key" in contents:
        (tmp_path / "secret_key").write_text("key" * 20)
    if "static" in contents:
        (tmp_path / "static").mkdir()
    with read_only(tmp_path):
        ended = Server(tmp_path).run("serve", "--port", "0")
    assert ended.returncode == 1
    assert f"Cannot write in the data folder {tmp_path}" in ended.stderr
    assert "Traceback" not in ended.stderr
